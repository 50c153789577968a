# A lane's queue has one worker, for which partitions only add hops.
matching.numTaskqueueReadPartitions:
  - value: 1
matching.numTaskqueueWritePartitions:
  - value: 1
# Saves each poll a round trip.
system.enableActivityEagerExecution:
  - value: true
