package outgoing_test

import (
	"cmp"
	"net/url"
	"strconv"
	"testing"

	"medya/internal/db/dbtest"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/outgoing"
	"medya/internal/service/servicetest"
	"medya/internal/settings"
	"medya/internal/simulator/mailbox"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestTheOperatorsServerWinsAndAnAdminsMayNotBePrivate(t *testing.T) {
	a, ctx := servicetest.Open(t), t.Context()
	box, err := mailbox.ListenSMTP(ctx)
	dbtest.Must(t, err)
	server, err := url.Parse(box.URL())
	dbtest.Must(t, err)
	port, _ := strconv.Atoi(server.Port())
	_, err = a.Admin.Outgoing.SetMailServer(ctx, outgoing.MailServer{Host: server.Hostname(), Port: port, From: "sayfa@example.com"}, "")
	dbtest.Must(t, cmp.Or(err, settings.MailTester.Save(ctx, a.DB, "sef@example.com")))
	outbox := a.Outbox()
	dbtest.Refused(t, outbox.TestMail(ctx), "private addresses")

	outbox.Sender.SMTP, err = channel.ParseSMTP(box.URL())
	dbtest.Must(t, cmp.Or(err, outbox.TestMail(ctx)))
	dbtest.Equal(t, "mails", len(box.Letters()), 1)
}
