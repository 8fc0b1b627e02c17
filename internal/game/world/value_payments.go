package world

import (
	"cmp"
	"slices"

	"pinwheel/internal/behavior/heap"
	"pinwheel/internal/behavior/interp"
	"pinwheel/internal/behavior/ops"
	"pinwheel/internal/geom"
)

// A payment is what a SpendGameValue has taken and not yet answered for. It is
// given back if the task is canceled, or if its entity restarts or goes.
type payment struct {
	Entity interp.Entity
	ID     float64 // unique among the entity's
	Name   heap.Handle
	Amount float64
	Closed bool // answered for, or given back
}

func comparePayments(a, b payment) int {
	return cmp.Or(cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.ID, b.ID))
}

func spendOp() op {
	o := op{Op: ops.Op{
		Name: "SpendGameValue", Caption: "spend {amount} {name}", Kind: ops.Task, Traits: ops.OneCore, State: requestStateSize,
		Params: pins(gameValueName()), In: pins(ops.Float("amount").Or(1).ReadAtStart()),
		Summary: "Subtracts from a game value at the end of the frame, if that much is there. In the next frame it succeeds, or else fails. Canceled before then, it costs nothing.",
	}}
	o.code.Tick = func(b *interp.Batch, i interp.Lane, first bool) interp.Status { return spend(laneOf(b, i), first) }
	o.code.Cancel = func(b *interp.Batch, i interp.Lane) { cancelSpending(laneOf(b, i)) }
	return o.applying(takePayment)
}

func spend(l lane, first bool) interp.Status {
	id := l.nodeState(requestID)
	if first {
		if !geom.Finite(l.float(0)) {
			l.fault(interp.NotFinite)
			return interp.Failed
		}
		*id, *l.nodeState(requestFrame) = l.b.NewRequestID(l.i), float64(l.Frame())
		l.b.Defer(l.i, *id)
	}
	if l.awaitingAnswer() {
		return interp.Running
	}
	p := l.findPayment(l.self, *id)
	if p == nil {
		return interp.Failed
	}
	p.Closed = true
	return interp.Succeeded
}

func cancelSpending(l lane) {
	w, e, id := l.World, l.self, *l.nodeState(requestID)
	w.rt.Defer(e, func() {
		if p := w.findPayment(e, id); p != nil {
			w.refund(p)
		}
	})
}

func takePayment(w *World, c *interp.Command) {
	name, amount := c.Node.Params[0].Handle, c.In(0).X
	if balance, _ := w.readValue(name); balance.Value.X < amount && w.checkIsNumber(name) == "" {
		return
	}
	if fault := w.addToValue(name, -amount); fault != "" {
		c.Fault(fault)
		return
	}
	w.newPayments = append(w.newPayments, payment{Entity: c.Entity, ID: c.Extra, Name: name, Amount: amount})
}

// findPayment returns nil if the payment was refused.
func (w *World) findPayment(e interp.Entity, id float64) *payment {
	key := payment{Entity: e, ID: id}
	if i, found := slices.BinarySearchFunc(w.payments, key, comparePayments); found {
		return &w.payments[i]
	}
	for i, p := range slices.Backward(w.newPayments) {
		if comparePayments(p, key) == 0 {
			return &w.newPayments[i]
		}
	}
	return nil
}

func (w *World) refund(p *payment) {
	if !p.Closed {
		p.Closed = true
		w.addToValue(p.Name, p.Amount) // if that is no longer a number, there is nothing to give it back to
	}
}

// closePayments gives back the open payments of some entities, and forgets all that are closed.
func (w *World) closePayments(abandoned func(interp.Entity) bool) {
	if len(w.payments)+len(w.newPayments) == 0 {
		return
	}
	w.payments = append(w.payments, w.newPayments...)
	w.newPayments = w.newPayments[:0]
	for i, p := range w.payments {
		if abandoned(p.Entity) {
			w.refund(&w.payments[i])
		}
	}
	w.payments = slices.DeleteFunc(w.payments, func(p payment) bool { return p.Closed })
	slices.SortFunc(w.payments, comparePayments)
}

// writeOffPayments is for a reset of the game values, which a refund must not add to.
func (w *World) writeOffPayments() {
	for _, payments := range [][]payment{w.payments, w.newPayments} {
		for i := range payments {
			payments[i].Amount = 0
		}
	}
}

// openPayments is how much has been taken from each game value and not yet answered for.
func (w *World) openPayments() map[heap.Handle]float64 {
	totals := map[heap.Handle]float64{}
	for _, p := range slices.Concat(w.payments, w.newPayments) {
		if !p.Closed {
			totals[p.Name] += p.Amount
		}
	}
	return totals
}
