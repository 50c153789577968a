# A lane's queue has one worker, for which partitions only add hops.
matching.numTaskqueueReadPartitions:
  - value: 1
matching.numTaskqueueWritePartitions:
  - value: 1
# After a backlog Temporal moves tasks to a second reader, which gets only the turns that the first leaves.
# That makes some feeds minutes late while most are punctual.
history.timerQueueMaxReaderCount:
  - value: 1
history.transferQueueMaxReaderCount:
  - value: 1
history.visibilityQueueMaxReaderCount:
  - value: 1
# By default a timer may fire a second late, and a shard reads its timers only 20 times a second.
history.timerProcessorMaxTimeShift:
  - value: 100ms
history.timerProcessorMaxPollRPS:
  - value: 100
# Saves a slow or failing feed's poll a round trip.
system.enableActivityEagerExecution:
  - value: true
