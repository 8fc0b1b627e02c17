package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/behavior/types"
	"pinwheel/internal/geom"
	"pinwheel/internal/source"
)

type subscription struct {
	name   heap.Handle
	hook   string
	entity interp.Entity // what the hook is passed
}

// EventValues passes the values of events between scripts and behaviors.
type EventValues interface {
	// Of returns an event's value, of the type that it was sent with.
	Of(*interp.Signal) types.Value
	// Wanted reports whether some behavior hears an event as more than a float.
	Wanted(event heap.Handle) bool
	// Set gives an event a value that has no declared type.
	Set(*interp.Signal, types.Value)
}

type event struct {
	interp.Signal
	data serialized // empty unless a script sent it
	cost int        // of decoding data, in steps
	// value is a copy of what a behavior or a play file sent, if that is no float. Unlike the signal's handle, it outlasts a pause.
	value types.Value
}

func (s *script) subscription(name heap.Handle) int {
	return slices.IndexFunc(s.subscriptions, func(sub subscription) bool { return sub.name == name })
}

// listenAll routes to a script every event that it has subscribed to.
func (r *Runner) listenAll(s *script) {
	for _, sub := range s.subscriptions {
		r.listen(s, sub.name)
	}
}

func (r *Runner) unlistenAll(s *script) {
	for _, sub := range s.subscriptions {
		r.unlisten(s, sub.name)
	}
}

func (r *Runner) listen(s *script, name heap.Handle) {
	if i, found := indexOf(r.listeners[name], s.entity); !found {
		r.listeners[name] = slices.Insert(r.listeners[name], i, s)
	}
}

func (r *Runner) unlisten(s *script, name heap.Handle) {
	list := r.listeners[name]
	if i, found := indexOf(list, s.entity); found && len(list) == 1 {
		delete(r.listeners, name)
	} else if found {
		r.listeners[name] = slices.Delete(list, i, i+1)
	}
}

// eventArguments reads the name and the entity that every Event function starts with.
func (r *Runner) eventArguments(function string) (string, interp.Entity) {
	l := r.lua
	r.requireHook(function)
	name, ok := l.Get(1).(lua.LString)
	if !ok || name == "" {
		l.RaiseError("%s: the first argument must be the event's name", function)
	}
	r.spend(callCost + len(name)/bytesPerStep + len(r.current.subscriptions))
	if l.Get(2) == lua.LNil {
		return string(name), r.current.entity
	}
	e, ok := l.Get(2).(entity)
	if !ok {
		l.RaiseError("%s: the second argument must be an entity, not %s", function, describeType(l.Get(2)))
	}
	return string(name), interp.Entity(e)
}

func (r *Runner) eventOn(l *lua.LState) int {
	name, e := r.eventArguments("Event.on")
	s, sub := r.current, subscription{heap.HandleOf(name), "on_" + name, e}
	if name == "start" || name == "update" {
		l.RaiseError("Event.on: %s is a hook already; give the event another name", sub.hook)
	}
	if s.module.hook(sub.hook) == nil {
		var hooks []string
		for key := range fields(s.module.globals) {
			r.spend(1)
			if strings.HasPrefix(toString(key), "on_") {
				hooks = append(hooks, toString(key))
			}
		}
		l.RaiseError("Event.on: there is no global function %s to call%s", sub.hook, source.Hint(sub.hook, hooks))
	}
	others := s.subscriptionsWithout(sub.name)
	if len(others) >= maxSubscriptions {
		r.abort("over the limit of %d subscriptions", maxSubscriptions)
	}
	s.subscriptions = append(others, sub)
	if s.running { // false if one of its own calls detached it
		r.listen(s, sub.name)
	}
	return 0
}

func (r *Runner) eventOff(*lua.LState) int {
	name, _ := r.eventArguments("Event.off")
	r.current.subscriptions = r.current.subscriptionsWithout(heap.HandleOf(name))
	r.unlisten(r.current, heap.HandleOf(name))
	return 0
}

// subscriptionsWithout returns a copy of the subscriptions, without the one to name.
func (s *script) subscriptionsWithout(name heap.Handle) []subscription {
	return slices.DeleteFunc(slices.Clone(s.subscriptions), func(sub subscription) bool { return sub.name == name })
}

func (r *Runner) eventSend(l *lua.LState) int {
	name, sender := r.eventArguments("Event.send")
	r.current.sends++
	if r.current.sends > maxSends {
		r.abort("over the limit of %d events sent in one frame; do two hooks keep answering each other?", maxSends)
	}
	if len(r.sent) >= interp.MaxEvents {
		r.abort("over the limit of %d events from all scripts in one frame", interp.MaxEvents)
	}
	data, e := l.Get(3), &r.encoder
	err := e.encode("data", data, maxEventValues, nil)
	cost := len(e.tables)*tableCost + e.values*keyCost + len(e.bytes)/bytesPerStep
	r.spend(cost)
	if err != nil {
		l.RaiseError("Event.send: %s", err.text)
	}
	signal := interp.Signal{On: ops.OnEvent, Name: r.texts.Intern(name), Other: sender, Value: r.payload(data)}
	forScripts := event{Signal: signal, data: serialized(e.bytes), cost: cost}
	if r.values.Wanted(signal.Name) {
		r.values.Set(&signal, r.infer(data, nil))
	}
	r.sent = append(r.sent, signal)
	r.queue = append(r.queue, forScripts)
	r.auditSend(signal)
	return 0
}

// payload returns the float that behaviors get for a script's data.
func (r *Runner) payload(data lua.LValue) float64 {
	switch v := data.(type) {
	case *lua.LTable:
		if value := v.RawGetString("value"); value.Type() != lua.LTTable {
			return r.payload(value)
		}
	case lua.LString:
		data = r.toNumber(v)
	}
	if x, ok := finite(data); ok {
		return x
	}
	return 0
}

// AsFloat returns the float that behaviors would get if a script sent a value.
func AsFloat(v types.Value) float64 {
	if field, ok := v.Field("value"); ok {
		v = field
	}
	switch v.Type {
	case types.Float:
		return v.X
	case types.String:
		if x, ok := parseNumber(v.Text); ok && geom.Finite(x) {
			return x
		}
	}
	return 0
}

// deliverQueue delivers what scripts sent, and what they send in answer.
func (r *Runner) deliverQueue() {
	for i := 0; i < len(r.queue); i++ {
		r.deliver(r.queue[i])
	}
	clear(r.queue)
	r.queue = r.queue[:0]
}

// deliverWaiting delivers the events that came while scripts were paused.
func (r *Runner) deliverWaiting() {
	for _, s := range r.frame {
		if s.active() {
			for _, e := range s.waiting {
				r.receive(s, e)
			}
			s.waiting = nil
		}
	}
}

func (r *Runner) deliver(e event) {
	// Hooks may subscribe and unsubscribe, so each listener is looked up afresh.
	for from := e.Target; ; {
		list := r.listeners[e.Name]
		i, _ := indexOf(list, from)
		if i == len(list) || e.Target != 0 && list[i].entity != e.Target {
			return
		}
		s := list[i]
		from = s.entity + 1
		if e.Type != 0 {
			r.spendOutsideHook(s, CopyCost(r.texts.DeepSize(heap.Handle(e.Data.X))))
			if s.problem != nil {
				continue
			}
			if e.value.Type == types.Float {
				e.value = r.values.Of(&e.Signal)
			}
		}
		if s.running {
			r.receive(s, e)
		} else {
			s.waiting = append(s.waiting[max(len(s.waiting)+1-maxWaiting, 0):], e)
		}
	}
}

func (r *Runner) receive(s *script, e event) {
	i := s.subscription(e.Name)
	if i < 0 || !s.active() {
		return
	}
	var data lua.LValue
	switch {
	case e.data != "":
		r.spendOutsideHook(s, e.cost)
		data = e.data.decode(r.lua, nil)
	case e.Other == 0: // from outside the game, as if a script had sent the value
		data = r.eventValue(s, e)
	default:
		table := r.lua.CreateTable(0, 4)
		table.RawSetString("value", r.eventValue(s, e))
		table.RawSetString("x", lua.LNumber(e.At.X))
		table.RawSetString("y", lua.LNumber(e.At.Y))
		data = table
	}
	if r.auditor != nil {
		r.auditor.Enter(interp.Author{Entity: s.entity, Script: s.chunk.file, Signal: e.Signal, Heard: true})
		defer r.auditor.Leave()
	}
	r.callHook(s, s.subscriptions[i].hook, entity(s.subscriptions[i].entity), data, entityValue(e.Other))
}

// eventValue returns the value of an event that no script sent.
func (r *Runner) eventValue(s *script, e event) lua.LValue {
	if e.value.Type == types.Float {
		return lua.LNumber(e.Value)
	}
	cost := 0
	value := toLua(r.lua, e.value, &cost)
	r.spendOutsideHook(s, cost)
	return value
}
