// Package model holds the inputs and results of workflows, and the few small types that every subject needs. It imports no other part.
package model
