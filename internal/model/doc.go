// Package model holds the nouns that all parts share, and the inputs and results of workflows. It imports no other part.
package model
