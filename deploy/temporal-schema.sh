#!/bin/sh
# Creates or upgrades Temporal's two databases. The connection comes from the SQL_* variables.
set -eu

prepare() {
	export SQL_DATABASE="$1"
	temporal-sql-tool create-database
	temporal-sql-tool setup-schema --version 0.0
	temporal-sql-tool update-schema --schema-name "postgresql/v12/$2"
}

prepare temporal temporal
prepare temporal_visibility visibility
