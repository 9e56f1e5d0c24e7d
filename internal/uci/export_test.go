package uci

import "time"

func (e *Engine) SetTimeout(timeout time.Duration) { e.timeout = timeout }
