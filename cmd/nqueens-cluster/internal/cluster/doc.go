// Package cluster spreads a count over machines, through NATS JetStream.
//
//	                 tasks                  tasks
//	coordinator  ------------>  queue  ------------>  workers
//	     ^                                               |
//	     +-----------------------  log  <----------------+
//	                reports                 reports
//
// The log, on disk, holds the count's [Spec] and every report. It is only
// appended to, and it alone decides the count. The queue, in memory, holds the
// tasks that are still to do. The coordinator derives it from the log, so losing
// it loses nothing.
//
// A worker takes a task, appends its report to the log, and only then
// acknowledges the task, which removes it from the queue. So after any fault a
// batch is in the log or comes back. It may be in the log twice; it is added up
// once.
//
// The package's words:
//
//	batch    units that follow each other, and are handed out together
//	task     a request to count a batch, or to check it
//	report   a worker's answers to a task
//	author   the worker whose report on a batch goes into the count
//	check    a second worker's recount of a sample of a batch
//	settled  of a batch: counted, checked if the count asks for that, and undisputed
//	ban      the record that a worker gave a wrong answer; its reports are left out
//	claim    what is kept of a report: its sum, and hashes to compare with a check
//	stamp    a hash of the Spec, by which a report shows which count it is for
//	round    the coordinator's turn of reading the log and filling the queue
//	crew     the threads of a worker; an assignment is a task that they have taken
//	ending   a message in the log that stops a worker: its ban, or "done"
//	notice   a message that is not stored, and reaches only those who are connected
//
// In the words of NATS, the log and the queue are streams. Each message has a
// subject, which is its address. A consumer is a reader's place in a stream.
//
// Read spec.go for the messages, state.go for what the log means, and then
// coordinator.go and worker.go.
package cluster
