package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
)

type listedRow struct {
	Number   uint64   `ch:"number"`
	Title    string   `ch:"its_title"`
	Link     string   `ch:"its_link"`
	Outlet   string   `ch:"domain"`
	Places   []uint64 `ch:"places"`
	Tone     string   `ch:"tone"`
	Medium   string   `ch:"its_medium"`
	Place    string   `ch:"its_place"`
	Audience uint64   `ch:"its_audience"`
	Value    uint64   `ch:"its_value"`
	// These are in Unix seconds, which are far quicker to read than times.
	Dated uint32 `ch:"its_time"`
	Seen  uint32 `ch:"seen"`
}

// List visits up to most articles, with what a workbook shows of them: by role, and then oldest first.
func (p period) List(ctx context.Context, most int, visit func(Article) error) error {
	names, err := p.OutletNames()
	if err != nil {
		return err
	}
	s, watches := p.SQL(), p.Watches()
	return db.Each(db.ForReport(ctx), p.db, func(r listedRow) error {
		slices.Sort(r.Places)
		a := Article{
			ID: r.Number, Title: r.Title, Link: r.Link, Outlet: r.Outlet, OutletName: names.Of(r.Outlet), Role: watches[r.Places[0]].Role, Tone: r.Tone,
			Dated: time.Unix(int64(r.Dated), 0), FirstSeen: time.Unix(int64(r.Seen), 0),
			Clipping: coverage.Clipping{Medium: cmp.Or(r.Medium, coverage.Online), Place: r.Place, Audience: r.Audience, Value: float64(r.Value) / 100},
		}
		for _, place := range slices.Compact(r.Places) {
			a.Watches = append(a.Watches, watches[place].Name)
		}
		return visit(p.withOutlet(a))
	}, `
		SELECT number, its_title, its_link, toString(domain) AS domain, places, `+coverage.ToneOf("voice")+` AS tone, its_medium, its_place, its_audience, its_value,
			its_time, seen
		FROM (`+s.Select(`article AS number, any(`+s.ArticleKey()+`) AS article_key, groupArray(`+s.Place()+` AS nth) AS places, min(`+s.Role()+`) AS role,
				argMin(title, nth) AS its_title, argMin(link, nth) AS its_link, any(`+s.Outlet()+`) AS domain, argMin(`+s.Voice()+`, nth) AS voice,
				any(medium) AS its_medium, any(place) AS its_place, max(audience) AS its_audience, max(value) AS its_value,
				toUnixTimestamp(min(dated)) AS its_time, toUnixTimestamp(min(first_seen)) AS seen`)+`
			GROUP BY article
		) AS a
		ANY LEFT JOIN (`+s.Tones()+`) AS t ON decided = article_key
		ORDER BY role, its_time, number
		LIMIT ?`, most)
}
