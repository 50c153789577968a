package report

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/words"
)

// PublishedPath begins the address of a published report, on either listener.
const PublishedPath = "/r/"

// Published is a frozen report in a customer's archive.
type Published struct {
	ID         model.SenderID `json:"id"`
	CustomerID string         `json:"-"`
	Customer   string         `json:"customer"`
	model.Span
	Tag      string    `json:"tag,omitempty"`
	Dossier  string    `json:"dossier,omitempty" doc:"Clients find such a report only while its dossier is shared."`
	Language string    `json:"language" enum:"tr,en"`
	At       time.Time `json:"published_at"`
	Who      string    `json:"who,omitempty" doc:"Not for clients."`
	Link     string    `json:"link,omitempty" doc:"It needs no sign-in. One that was revoked is absent."`
}

// Period names its days.
func (p Published) Period(l words.Language) string { return wording{l}.span(p.Span) }

// Publish freezes a report as it stands. Its headlines are stored apart, where erasures, takedowns and the retention reach them.
func (s Analyst) Publish(ctx context.Context, choice Choice) (Published, error) {
	r, err := s.Read(ctx, choice)
	if err != nil {
		return Published{}, err
	}
	return s.publish(ctx, r)
}

// PublishDossier does so with a dossier's page.
func (s Analyst) PublishDossier(ctx context.Context, id, language string) (Published, error) {
	r, err := s.OfDossier(ctx, id, language)
	if err != nil {
		return Published{}, err
	}
	return s.publish(ctx, r)
}

func (s Analyst) publish(ctx context.Context, r Report) (Published, error) {
	row := publishedRow{
		ID: model.NewSenderID(), CustomerID: r.CustomerID, Secret: db.NewSecret(), Since: r.Since, Until: r.Until, Tag: r.Tag, Language: r.Language,
		Who: s.caller.Actor.Name, At: r.MadeAt, Dossier: r.dossier.ID,
	}
	var headlines []headlineRow
	document := r.Document()
	document.eachHeadline(func(c *cell) {
		a := r.quoted[c.Article]
		headlines = append(headlines, headlineRow{row.ID, r.CustomerID, a.ID, a.LinkKey, a.Source, a.Outlet, c.Text, a.Link, a.FirstSeen})
		c.Text, c.Link = "", ""
	})
	content, err := json.Marshal(document)
	if row.Content = string(content); err != nil {
		return Published{}, err
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		if _, err := s.customers.Find(ctx, r.Customer); err != nil { // it may have been removed meanwhile
			return nil, err
		} else if err := db.Insert(ctx, s.db, "published_articles", headlines...); err != nil {
			return nil, err
		}
		return caller.Changes("report publish", r.Customer, r.periodInLog()), savePublished(ctx, s.db, row)
	})
	if err != nil {
		return Published{}, err
	}
	return s.Find(ctx, row.ID.String())
}

// Archive lists a customer's published reports, or those of all that the actor has, the latest first.
func (s Reader) Archive(ctx context.Context, name string) (archive []Published, err error) {
	owner, ownerErr := s.customers.FindOrAll(ctx, name)
	customers, customersErr := customer.ReadCustomers(ctx, s.db)
	rows, rowsErr := readArchive(ctx, s.db, owner.ID)
	zone, zoneErr := settings.ReadZone(ctx, s.db)
	public, publicErr := settings.ReadPublicAddress(ctx, s.db)
	private, privateErr := settings.ReadWebAddress(ctx, s.db)
	dossiers, dossiersErr := dossier.NewReader(s.caller).List(ctx, name)
	if err := cmp.Or(ownerErr, customersErr, rowsErr, zoneErr, publicErr, privateErr, dossiersErr); err != nil {
		return nil, err
	}
	names := map[model.SenderID]string{}
	for _, d := range dossiers {
		names[d.ID] = d.Name
	}
	for _, row := range rows {
		at := slices.IndexFunc(customers, func(c customer.Customer) bool { return c.ID == row.CustomerID })
		if at < 0 || !s.caller.Sees(row.CustomerID) || s.caller.Actor.Role == caller.Client && row.Dossier != 0 && names[row.Dossier] == "" {
			continue
		}
		one := Published{
			ID: row.ID, CustomerID: row.CustomerID, Customer: customers[at].Name, Span: model.Span{Since: row.Since, Until: row.Until}.In(zone),
			Tag: row.Tag, Dossier: names[row.Dossier], Language: row.Language, At: row.At,
		}
		if row.Secret != "" {
			one.Link = reachedFromAfar(public, private) + PublishedPath + row.Secret
		}
		if s.caller.Actor.Role != caller.Client {
			one.Who = row.Who
		}
		archive = append(archive, one)
	}
	return archive, nil
}

// reachedFromAfar prefers the public listener, unless only the pages have an address beyond this machine.
func reachedFromAfar(public, private string) string {
	if public == "" || address.IsLoopback(address.SourceOf(public)) && private != "" && !address.IsLoopback(address.SourceOf(private)) {
		return private
	}
	return strings.TrimSuffix(public, "/")
}

// Find gives the published report with an ID.
func (s Reader) Find(ctx context.Context, id string) (Published, error) {
	all, readErr := s.Archive(ctx, "")
	idOf := func(p Published) string { return p.ID.String() }
	found, err := caller.Pick(caller.AReport, id, all, idOf, idOf)
	return found, cmp.Or(readErr, err)
}

// Open gives a report of the archive, even if its link is revoked.
func (s Reader) Open(ctx context.Context, id string) (Document, error) {
	found, err := s.Find(ctx, id)
	if err != nil {
		return Document{}, err
	}
	row, err := readPublished(ctx, s.db, found.ID)
	if err != nil {
		return Document{}, err
	}
	return thaw(ctx, s.db, row)
}

// OpenLink gives a report to anyone who has its link. A paused customer's does not open, as its clients cannot sign in either.
func (s Reader) OpenLink(ctx context.Context, secret string) (Document, error) {
	row, rowErr := readPublishedOfLink(ctx, s.db, secret)
	customers, customersErr := customer.ReadCustomers(ctx, s.db)
	if err := cmp.Or(rowErr, customersErr); err != nil {
		return Document{}, err
	} else if secret == "" || !slices.ContainsFunc(customers, func(c customer.Customer) bool { return c.ID == row.CustomerID && !c.Paused }) {
		return Document{}, model.ErrNotFound
	}
	return thaw(ctx, s.db, row)
}

func thaw(ctx context.Context, conn *db.DB, row publishedRow) (document Document, err error) {
	headlines, err := readHeadlines(ctx, conn, row.ID)
	if err := cmp.Or(err, json.Unmarshal([]byte(row.Content), &document)); err != nil {
		return Document{}, err
	}
	document.eachHeadline(func(c *cell) {
		held, isHeld := headlines[c.Article]
		if c.Text, c.Link = held.Title, address.WebLink(held.Link); !isHeld {
			c.Text = goneHeadline(words.Language(document.Language)).Text
		}
	})
	return document, nil
}

// Revoke ends a report's link for good. With remove, it leaves the archive too.
func (s Analyst) Revoke(ctx context.Context, id string, remove bool) (found Published, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		if found, err = s.Find(ctx, id); err != nil {
			return nil, err
		}
		row, err := readPublished(ctx, s.db, found.ID)
		if err != nil {
			return nil, err
		}
		action := words.Text("report revoke")
		if row.Secret, found.Link = "", ""; remove {
			action, row.Content, row.Removed = "report remove", "", true
		}
		return caller.Changes(action, found.Customer, Report{Span: found.Span}.periodInLog()), savePublished(ctx, s.db, row)
	})
	return found, err
}
