package engine

import (
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	//go:embed server.xml
	serverConfig string
	//go:embed users.xml
	usersTemplate string
)

type passwords struct {
	Worker  string `json:"worker"`
	Analyst string `json:"analyst"`
}

// configure writes the server's files. Passwords are made once, so that a saved DSN keeps working.
func configure(dir string) (passwords, error) {
	secret := passwords{Worker: rand.Text(), Analyst: rand.Text()}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return secret, err
	}
	path := filepath.Join(dir, "passwords.json")
	saved, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		saved, err = json.Marshal(secret)
		if err == nil {
			err = os.WriteFile(path, saved, 0o600)
		}
	}
	if err != nil {
		return secret, err
	}
	if err := json.Unmarshal(saved, &secret); err != nil {
		return secret, fmt.Errorf("%s is damaged; delete it to get new passwords: %w", path, err)
	}
	users := fmt.Sprintf(usersTemplate, sha256.Sum256([]byte(secret.Worker)), sha256.Sum256([]byte(secret.Analyst)))
	return secret, errors.Join(
		os.WriteFile(filepath.Join(dir, "users.xml"), []byte(users), 0o600),
		os.WriteFile(filepath.Join(dir, "server.xml"), []byte(serverConfig), 0o600))
}
