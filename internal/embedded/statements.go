//go:build !noembed

package embedded

import (
	"context"
	"database/sql/driver"
	"errors"
	_ "unsafe" // for go:linkname

	_ "modernc.org/sqlite" // so that its driver is registered by the time of init
)

// Temporal sends SQLite the same few dozen statements as text, and parsing them again is a tenth of what a poll costs.
// It opens its driver by a fixed name and has no setting for this, so the driver of that name is wrapped.
// Go keeps this variable open to such use: see https://go.dev/issue/67401.
//
//go:linkname sqlDrivers database/sql.drivers
var sqlDrivers map[string]driver.Driver

func init() { sqlDrivers["sqlite"] = keepingDriver{sqlDrivers["sqlite"]} }

// mostStatements bounds those that are kept, as operators' searches are all different.
const mostStatements = 500

type keepingDriver struct{ driver.Driver }

func (d keepingDriver) Open(name string) (driver.Conn, error) {
	conn, err := d.Driver.Open(name)
	if err != nil {
		return nil, err
	}
	return &keepingConn{sqliteConn: conn.(sqliteConn), idle: map[string]statement{}}, nil
}

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

// keepingConn prepares each statement once. It lets one that has begun finish whatever becomes of its context,
// because to watch that takes a goroutine, which costs more than most statements do.
type keepingConn struct {
	sqliteConn
	// idle lacks a statement while its rows are being read.
	idle map[string]statement
}

func (c *keepingConn) take(ctx context.Context, query string) (statement, error) {
	if kept := c.idle[query]; kept != nil {
		delete(c.idle, query)
		return kept, nil
	}
	prepared, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return prepared.(statement), nil
}

func (c *keepingConn) giveBack(query string, s statement) {
	if c.idle[query] != nil || len(c.idle) == mostStatements {
		_ = c.closeIdle()
	}
	c.idle[query] = s
}

func (c *keepingConn) closeIdle() (err error) {
	for _, s := range c.idle {
		err = errors.Join(err, s.Close())
	}
	clear(c.idle)
	return err
}

func (c *keepingConn) Close() error { return errors.Join(c.closeIdle(), c.sqliteConn.Close()) }

func (c *keepingConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	return c.sqliteConn.BeginTx(context.WithoutCancel(ctx), options)
}

func (c *keepingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	defer c.giveBack(query, s)
	return s.ExecContext(context.WithoutCancel(ctx), args)
}

func (c *keepingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := s.QueryContext(context.WithoutCancel(ctx), args)
	if err != nil {
		c.giveBack(query, s)
		return nil, err
	}
	return borrowingRows{rows, func() { c.giveBack(query, s) }}, nil
}

type borrowingRows struct {
	driver.Rows
	giveBack func()
}

func (r borrowingRows) Close() error {
	defer r.giveBack()
	return r.Rows.Close()
}
