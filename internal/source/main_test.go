package source_test

import (
	"testing"

	"medya/internal/db/dbtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }
