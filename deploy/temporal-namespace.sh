#!/bin/sh
# Creates the namespace. Polls leave a lot of history, so it keeps closed runs as briefly as Temporal allows.
set -eu

# The server's port opens before it can answer.
for _ in $(seq 60); do
	if temporal operator namespace describe --namespace default >/dev/null 2>&1; then
		exit 0
	fi
	temporal operator namespace create --namespace default --retention 1h || true
	sleep 2
done
echo "The namespace default could not be created." >&2
exit 1
