package web

import (
	"cmp"
	"encoding/xml"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/model/address"
)

const atomEntries = 100

// atomAddress is where the visitor can open a watch's feed. If no worker is known to serve it, that is only its path.
func atomAddress(v *visit, token string) (location string, isServed bool, err error) {
	machine := (&url.URL{Host: v.r.Host}).Hostname()
	if public := cmp.Or(v.site.PublicURL, address.OfListener(v.site.PublicListener, machine)); public != "" {
		return customer.AtomURL(public, token), true, nil
	}
	location, err = v.analyst.Customers.AtomURL(v.ctx(), token)
	return cmp.Or(location, customer.AtomPath(token)), location != "", err
}

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Link    atomLink    `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID        string     `xml:"id"`
	Title     string     `xml:"title"`
	Link      *atomLink  `xml:"link"`
	Author    string     `xml:"author>name"`
	Published *time.Time `xml:"published"`
	Updated   time.Time  `xml:"updated"`
	// Content holds the matched words. Atom asks for some wherever a link may be missing.
	Content string `xml:"content"`
}

func showAtom(v *visit) error {
	token, isAtom := strings.CutSuffix(v.r.PathValue("file"), ".atom")
	if !isAtom {
		return model.ErrNotFound
	}
	w, mentions, err := v.site.Service.Coverage.SharedMentions(v.ctx(), token, atomEntries)
	if err != nil {
		return err
	}
	self := customer.AtomURL(cmp.Or(v.site.PublicURL, "http://"+v.r.Host), token)
	feed := atomFeed{ID: "urn:medya:watch:" + formatID(w.ID), Title: w.Name, Updated: w.SavedAt().UTC(), Link: atomLink{"self", self}}
	for _, m := range mentions {
		entry := atomEntry{
			ID: "urn:medya:mention:" + m.ID, Title: cmp.Or(m.Title, m.Link), Author: m.OutletLabel(),
			Published: m.Published, Updated: m.Updated, Content: strings.Join(m.Words, ", "),
		}
		if address.WebLink(m.Link) != "" {
			entry.Link = &atomLink{"alternate", m.Link}
		}
		feed.Updated = slices.MaxFunc([]time.Time{feed.Updated, m.FoundAt, m.Updated}, time.Time.Compare)
		feed.Entries = append(feed.Entries, entry)
	}
	document, err := xml.MarshalIndent(feed, "", "  ")
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "application/atom+xml; charset=utf-8")
	v.w.Header().Set("X-Robots-Tag", "noindex")
	_, _ = v.w.Write(append([]byte(xml.Header), document...)) // it fails only if the reader has left
	return nil
}
