package interp

// Status is a node's last result.
type Status uint8

const (
	Resting Status = iota
	Running
	Succeeded
	Failed
	Canceled
	Deferred
	Skipped
)

func (s Status) String() string {
	return [...]string{"resting", "running", "succeeded", "failed", "canceled", "deferred", "skipped"}[s]
}

// Outcome is Succeeded or Failed.
func Outcome(ok bool) Status {
	if ok {
		return Succeeded
	}
	return Failed
}

// Until is Succeeded if done, and Running if not.
func Until(done bool) Status {
	if done {
		return Succeeded
	}
	return Running
}
