package script

import "pinwheel/internal/behavior/interp"

// SetAuditor makes the runner tell an auditor which line makes each call of the API.
func (r *Runner) SetAuditor(a interp.Auditor) { r.auditor = a }

// Caller is the line that is calling the API.
func (r *Runner) Caller() interp.Author {
	return interp.Author{Entity: r.current.entity, Script: r.current.chunk.file, Line: r.line()}
}

// auditSend tells the auditor, if there is one, of an event that the running script sends.
func (r *Runner) auditSend(s interp.Signal) {
	if r.auditor != nil {
		r.auditor.Enter(r.Caller())
		r.auditor.Sent(s)
		r.auditor.Leave()
	}
}
