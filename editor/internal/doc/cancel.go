package doc

// CancelGesture takes back the edits of a gesture that is not done, and leaves no undo step.
func (d *Doc) CancelGesture(name string) {
	if open := d.open; open != nil && open.gesture == name {
		d.History.Retract(open.recorded)
		d.SetText(open.text)
	}
}
