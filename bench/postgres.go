package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"medya/internal/embedded/engine"
)

const postgresUser = "bench"

// postgres is a throw-away cluster with default settings, on loopback and on a socket in its own folder.
type postgres struct {
	programs, dir string
	port          int
	owner         *syscall.Credential
	server        *server
}

func startPostgres(ctx context.Context) (*postgres, error) {
	programs, err := postgresPrograms()
	if err != nil {
		return nil, err
	}
	ports, err := engine.FreePorts(ctx, 1)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "medya-bench-postgres")
	if err != nil {
		return nil, err
	}
	p := &postgres{programs: programs, dir: dir, port: ports[0]}
	if err := p.start(ctx); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func postgresPrograms() (string, error) {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); debian != nil {
		return filepath.Dir(debian[len(debian)-1]), nil
	} else if initdb, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(initdb), nil
	}
	return "", errors.New("this needs PostgreSQL's server: install the package postgresql")
}

func (p *postgres) start(ctx context.Context) (err error) {
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		if err := p.giveTo("nobody"); err != nil {
			return err
		}
	}
	if _, err := output(p.command(ctx, "initdb", "-D", "data", "-U", postgresUser, "--auth=trust", "--locale=C.UTF-8")); err != nil {
		return err
	}
	cmd := p.command(context.WithoutCancel(ctx), "postgres", "-D", "data", "-k", p.dir, "-h", "127.0.0.1", "-p", strconv.Itoa(p.port))
	p.server, err = startServer(cmd, filepath.Join(p.dir, "postgres.log"))
	if err != nil {
		return err
	}
	return p.server.await(ctx, "PostgreSQL to start", 200*time.Millisecond, func() (bool, error) {
		return p.command(ctx, "pg_isready", "-d", p.dsn()).Run() == nil, nil
	})
}

func (p *postgres) giveTo(name string) error {
	account, err := user.Lookup(name)
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(account.Uid)
	gid, gidErr := strconv.Atoi(account.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return err
	}
	p.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(p.dir, uid, gid)
}

func (p *postgres) stop() {
	if p.server != nil {
		p.server.stop()
	}
	_ = os.RemoveAll(p.dir)
}

func (p *postgres) dsn() string {
	return fmt.Sprintf("host='%s' port=%d user=%s dbname=postgres sslmode=disable", p.dir, p.port, postgresUser)
}

func (p *postgres) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(p.programs, program), args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = p.dir, []string{"HOME=" + p.dir}, &syscall.SysProcAttr{Credential: p.owner}
	return cmd
}

func (p *postgres) run(ctx context.Context, script string) (string, error) {
	cmd := p.command(ctx, "psql", "--quiet", "--tuples-only", "--no-align", "--set=ON_ERROR_STOP=1", p.dsn())
	cmd.Stdin = strings.NewReader(script)
	return output(cmd)
}

func (p *postgres) count(ctx context.Context, script string) (int, error) {
	answer, err := p.run(ctx, script)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(answer)
}
