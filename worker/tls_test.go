package worker

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func writeCertificate(t *testing.T, settings Settings, serial int64) {
	t.Helper()
	public, private, keyErr := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(serial)}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, marshalErr := x509.MarshalPKCS8PrivateKey(private)
	if err := errors.Join(keyErr, certificateErr, marshalErr,
		os.WriteFile(settings.WebCertificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600),
		os.WriteFile(settings.WebKey, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600),
		os.Chtimes(settings.WebCertificate, time.Time{}, time.Unix(serial, 0)),
	); err != nil {
		t.Fatal(err)
	}
}

func TestARenewedCertificateIsServed(t *testing.T) {
	settings := Settings{WebCertificate: filepath.Join(t.TempDir(), "cert.pem"), WebKey: filepath.Join(t.TempDir(), "key.pem")}
	if _, err := settings.webTLS(); err == nil {
		t.Fatal("missing files were accepted")
	}
	writeCertificate(t, settings, 1)
	config, err := settings.webTLS()
	if err != nil {
		t.Fatal(err)
	}
	expect := func(serial int64) {
		t.Helper()
		if served, err := config.GetCertificate(nil); err != nil || served.Leaf.SerialNumber.Int64() != serial {
			t.Fatalf("the certificate %d is not served: %v", serial, err)
		}
	}
	expect(1)
	writeCertificate(t, Settings{WebCertificate: settings.WebCertificate, WebKey: filepath.Join(t.TempDir(), "elsewhere.pem")}, 2)
	expect(1)
	writeCertificate(t, settings, 3)
	expect(3)
}
