package protocol

import "sync"

// A Queue passes items between the game's goroutine and a connection's, and makes neither wait.
type Queue[T any] struct {
	lock        sync.Mutex
	items       []T
	size, limit int
	ready       chan struct{}
}

// NewQueue makes a queue that is full once its items' sizes add up to limit.
func NewQueue[T any](limit int) *Queue[T] {
	return &Queue[T]{limit: limit, ready: make(chan struct{}, 1)}
}

// Push adds an item, and reports false if the queue was already full. It does not signal Ready.
func (q *Queue[T]) Push(item T, size int) bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	full := q.size >= q.limit
	q.items, q.size = append(q.items, item), q.size+size
	return !full
}

// Signal makes Ready deliver.
func (q *Queue[T]) Signal() {
	select {
	case q.ready <- struct{}{}:
	default:
	}
}

// Ready delivers once after any number of calls of Signal.
func (q *Queue[T]) Ready() <-chan struct{} { return q.ready }

// Take empties the queue.
func (q *Queue[T]) Take() (items []T) {
	q.lock.Lock()
	defer q.lock.Unlock()
	items, q.items, q.size = q.items, nil, 0
	return items
}
