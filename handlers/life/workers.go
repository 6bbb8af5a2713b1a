package life

import "sync"

// workers are the goroutines that do jobs on this instance, by session key.
type workers struct {
	mu      sync.Mutex
	running map[string]*worker
}

type worker struct {
	done  chan struct{}
	again bool // the goal has changed since the worker last looked
}

func (ws *workers) has(key string) bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	return ws.running[key] != nil
}

// start sees that run is under way for a key, and returns a channel that closes
// when it has ended. It reports false if a worker was there already.
func (ws *workers) start(key string, run func(), finish func()) (done <-chan struct{}, started bool) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if w := ws.running[key]; w != nil {
		w.again = true
		return w.done, false
	}
	if ws.running == nil {
		ws.running = map[string]*worker{}
	}
	w := &worker{done: make(chan struct{})}
	ws.running[key] = w
	go func() {
		defer close(w.done)
		defer finish()
		for again := true; again; {
			run()
			ws.mu.Lock()
			if again, w.again = w.again, false; !again {
				delete(ws.running, key)
			}
			ws.mu.Unlock()
		}
	}()
	return w.done, true
}
