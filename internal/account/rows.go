package account

import (
	"time"

	"medya/internal/caller"
)

type accessRow struct {
	Role         string   `ch:"role"`
	AllCustomers bool     `ch:"all_customers"`
	CustomerIDs  []string `ch:"customers"`
}

func (row accessRow) Convert() caller.Access {
	return caller.Access{
		Role: row.Role, AllCustomers: row.AllCustomers, CustomerIDs: row.CustomerIDs,
	}
}

func newAccessRow(a caller.Access) accessRow {
	return accessRow{
		Role: a.Role, AllCustomers: a.AllCustomers, CustomerIDs: a.CustomerIDs,
	}
}

type userRow struct {
	ID    string `ch:"id"`
	Email string `ch:"email"`
	accessRow
	PasswordHash string    `ch:"password_hash"`
	Stamp        string    `ch:"stamp"`
	AddedAt      time.Time `ch:"added_at"`
	Removed      bool      `ch:"removed"`
	Version      int64     `ch:"version"`
}

func (row userRow) Convert() User {
	return User{
		ID: row.ID, Email: row.Email, Access: row.accessRow.Convert(), PasswordHash: row.PasswordHash, Stamp: row.Stamp,
		AddedAt: row.AddedAt, Removed: row.Removed, Version: row.Version,
	}
}

func newUserRow(u User) userRow {
	return userRow{
		ID: u.ID, Email: u.Email, accessRow: newAccessRow(u.Access), PasswordHash: u.PasswordHash, Stamp: u.Stamp, AddedAt: u.AddedAt,
		Removed: u.Removed, Version: u.Version,
	}
}

type tokenRow struct {
	Hash string `ch:"hash"`
	Name string `ch:"name"`
	accessRow
	AddedAt  time.Time `ch:"added_at"`
	LastUsed time.Time `ch:"last_used"`
	Removed  bool      `ch:"removed"`
	Version  int64     `ch:"version"`
}

func (row tokenRow) Convert() Token {
	return Token{
		Hash: row.Hash, Name: row.Name, Access: row.accessRow.Convert(), AddedAt: row.AddedAt, LastUsed: row.LastUsed,
		Removed: row.Removed, Version: row.Version,
	}
}

func newTokenRow(t Token) tokenRow {
	return tokenRow{
		Hash: t.Hash, Name: t.Name, accessRow: newAccessRow(t.Access), AddedAt: t.AddedAt, LastUsed: t.LastUsed, Removed: t.Removed,
		Version: t.Version,
	}
}
