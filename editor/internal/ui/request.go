package ui

// A request is what a widget has asked of the program around it, such as a new file for a picker.
// There is one at a time, and it may take many frames.
type request struct {
	id               ID
	topic, answer    string
	taken, delivered bool
}

// Request asks the program for something on a widget's behalf. It replaces any earlier request.
func (u *UI) Request(id ID, topic string) { u.request = request{id: id, topic: topic} }

// RequestTopic is the topic of the open request, or "".
func (u *UI) RequestTopic() string { return u.request.topic }

// TakeRequest reports whether there is a new request, once. The caller must later call EndRequest.
func (u *UI) TakeRequest() bool {
	isNew := u.request.id != "" && !u.request.taken
	u.request.taken = true
	return isNew
}

// Answer gives the widget that made the request its answer, when it is next drawn.
func (u *UI) Answer(text string) { u.request.answer = text }

// EndRequest closes the request, and returns its answer and whether the widget has taken that.
func (u *UI) EndRequest() (answer string, delivered bool) {
	r := u.request
	u.request = request{}
	return r.answer, r.delivered
}

// Awaits reports whether a widget is waiting for an answer.
func (u *UI) Awaits(id ID) bool { return u.request.id == id && !u.request.delivered }

// TakeAnswer returns the answer to a widget's request, once it has come.
func (u *UI) TakeAnswer(id ID) (text string, ok bool) {
	if !u.Awaits(id) || u.request.answer == "" {
		return "", false
	}
	u.request.delivered = true
	return u.request.answer, true
}

// DialogShown reports whether a dialog has been drawn in this frame.
func (u *UI) DialogShown() bool { return u.dialog != "" }
