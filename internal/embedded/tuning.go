//go:build !noembed

package embedded

import (
	"time"

	"go.temporal.io/server/common/dynamicconfig"
)

// tuning suits a server that shares one process and one SQLite file with its only client.
func tuning() dynamicconfig.StaticClient {
	return dynamicconfig.StaticClient{
		dynamicconfig.MatchingNumTaskqueueReadPartitions.Key():  1,
		dynamicconfig.MatchingNumTaskqueueWritePartitions.Key(): 1,
		dynamicconfig.EnableActivityEagerExecution.Key():        true,
		// A workflow takes 25 KB here. The default would keep 128,000.
		dynamicconfig.HistoryCacheHostLevelMaxSize.Key(): 5000,
		// The default lets a timer fire up to a second late, which would blur intervals of seconds.
		dynamicconfig.TimerProcessorMaxTimeShift.Key(): 100 * time.Millisecond,
		dynamicconfig.TimerProcessorMaxPollRPS.Key():   100,
		// After a backlog Temporal moves tasks to a second reader, to spare other namespaces. There are none,
		// and that reader gets only the turns that the first leaves, which made timers minutes late.
		dynamicconfig.TimerQueueMaxReaderCount.Key():      1,
		dynamicconfig.TransferQueueMaxReaderCount.Key():   1,
		dynamicconfig.VisibilityQueueMaxReaderCount.Key(): 1,
		// With few workers at the timers, what the machine cannot do waits there, in order, and not in the task queues,
		// where a workflow that waits is replayed and new ones are passed over.
		dynamicconfig.TimerProcessorSchedulerWorkerCount.Key():      4,
		dynamicconfig.TransferProcessorSchedulerWorkerCount.Key():   32,
		dynamicconfig.VisibilityProcessorSchedulerWorkerCount.Key(): 2,
		// Temporal lines up 1,000 tasks. It sets further ones aside, where newer ones pass them, and at 9,000 it drops all
		// and reads them again, which under overload leaves no time for work. So the rest stay in the database, and
		// finished tasks, which count too and slow the search for the next, are cleared away at once.
		dynamicconfig.QueuePendingTaskMaxCount.Key():               900,
		dynamicconfig.TimerProcessorUpdateAckInterval.Key():        500 * time.Millisecond,
		dynamicconfig.TransferProcessorUpdateAckInterval.Key():     500 * time.Millisecond,
		dynamicconfig.VisibilityProcessorUpdateAckInterval.Key():   500 * time.Millisecond,
		dynamicconfig.TimerProcessorPollBackoffInterval.Key():      100 * time.Millisecond,
		dynamicconfig.TransferProcessorPollBackoffInterval.Key():   100 * time.Millisecond,
		dynamicconfig.VisibilityProcessorPollBackoffInterval.Key(): 100 * time.Millisecond,
		// These search every event for payloads that Medya never has, unpack histories only to pack them again,
		// and keep statistics for a cluster's health checks.
		dynamicconfig.ExternalPayloadsEnabled.Key():                   false,
		dynamicconfig.SendRawHistoryBetweenInternalServices.Key():     true,
		dynamicconfig.PersistenceHealthSignalMetricsEnabled.Key():     false,
		dynamicconfig.PersistenceHealthSignalAggregationEnabled.Key(): false,
		dynamicconfig.HistoryHealthSignalMetricsEnabled.Key():         false,
		// By default closed runs outlive the retention by up to half an hour.
		dynamicconfig.RetentionTimerJitterDuration.Key(): time.Minute,
	}
}
