package doc

// The ops of which the editor creates nodes by itself. Nothing compares a node's op with these: code
// that must tell ops apart asks for their kind, ports, lists or traits.
const (
	OpDo           = "Do"
	OpIf           = "If"
	OpSequence     = "Sequence"
	OpFormula      = "Formula"
	OpService      = "Service"
	OpSetVar       = "SetVar"
	OpState        = "State"
	OpStateMachine = "StateMachine"
	OpSubtree      = "Subtree"
	OpTransition   = "Transition"
)
