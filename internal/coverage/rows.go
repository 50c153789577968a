package coverage

import (
	"time"

	"medya/internal/model"
)

type erasureRow struct {
	ID       model.SenderID `ch:"id"`
	At       time.Time      `ch:"at"`
	Who      string         `ch:"who"`
	By       string         `ch:"kind"`
	Site     string         `ch:"site"`
	Reason   string         `ch:"reason"`
	Standing model.SenderID `ch:"standing"`
	Keys     []uint64       `ch:"keys"`
	Erased   uint64         `ch:"items"`
	Pending  bool           `ch:"pending"`
	Version  int64          `ch:"version"`
}

func (row erasureRow) Convert() ErasureRecord { return ErasureRecord(row) }

func newErasureRow(e ErasureRecord) erasureRow { return erasureRow(e) }

type standingRow struct {
	ID      model.SenderID `ch:"id"`
	Query   string         `ch:"query"`
	Reason  string         `ch:"reason"`
	AddedAt time.Time      `ch:"added_at"`
	Lifted  bool           `ch:"lifted"`
	Version int64          `ch:"version"`
}

func (row standingRow) Convert() StandingErasure { return StandingErasure(row) }

func newStandingRow(s StandingErasure) standingRow { return standingRow(s) }

type addressedRow struct {
	Customer string `ch:"customer"`
	Channel  string `ch:"channel"`
	Target   string `ch:"target"`
}

func (row addressedRow) Convert() Addressed { return Addressed(row) }

func newAddressedRow(a Addressed) addressedRow { return addressedRow(a) }

type recipientRow struct {
	addressedRow
	Items     uint64    `ch:"items"`
	LastSent  time.Time `ch:"last_sent"`
	Retracted bool      `ch:"retracted"`
	Guessed   bool      `ch:"is_guessed"`
}

func (row recipientRow) Convert() Recipient {
	return Recipient{
		Addressed: row.addressedRow.Convert(), Items: row.Items, LastSent: row.LastSent, Retracted: row.Retracted,
		Guessed: row.Guessed,
	}
}

type ruleRow struct {
	ID           model.SenderID `ch:"id"`
	CustomerID   string         `ch:"customer"`
	Customer     string         `ch:"customer_name"`
	AllCustomers bool           `ch:"all_customers"`
	Query        string         `ch:"query"`
	Tag          string         `ch:"tag"`
	Tone         string         `ch:"tone"`
	Hide         bool           `ch:"hide"`
	AddedAt      time.Time      `ch:"added_at"`
	Pending      bool           `ch:"pending"`
	Removed      bool           `ch:"removed"`
	Version      int64          `ch:"version"`
}

func (row ruleRow) Convert() Rule { return Rule(row) }

func newRuleRow(r Rule) ruleRow { return ruleRow(r) }
