package web

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"medya/internal/crawl/schedule"
	"medya/internal/settings"
)

// ownersPage holds only settings that are meant for the public.
type ownersPage struct {
	*visit
	Agent, UserAgent      string
	Directory             string
	Contact, ContactLabel string
	Addresses             []string
	Fallback              string
	Limits                schedule.Limits
	Retention             settings.Retention
	Gap                   time.Duration
	Cutoff                int
	News, Audience        bool
}

func (s *site) owners() func(*visit) error {
	schedules := &schedulesInUse{site: s}
	return func(v *visit) error {
		inUse := schedules.names(v.ctx())
		page := ownersPage{
			visit: v, Agent: s.Fetch.AgentName, UserAgent: s.Fetch.UserAgent(0), Addresses: s.CrawlerAddresses,
			Limits: s.Limits, Retention: s.Settings().Retention, Gap: s.Fetch.Gap, Cutoff: schedule.Cutoff,
			News: slices.Contains(inUse, "news"), Audience: slices.Contains(inUse, "audience"),
		}
		page.Contact, page.ContactLabel = s.contact()
		if s.Fetch.Signer != nil {
			page.Directory = s.Fetch.Signer.Directory()
		}
		if s.Fetch.Fallback.IsValid() {
			page.Fallback = s.Fetch.Fallback.String()
			if len(page.Addresses) > 0 && !slices.Contains(page.Addresses, page.Fallback) {
				page.Addresses = append(slices.Clone(page.Addresses), page.Fallback)
			}
		}
		return v.render(http.StatusOK, "owners", v.say("For site owners"), page)
	}
}

// contact is empty when the User-Agent points at this very page, which would send owners in a circle.
func (s *site) contact() (link, label string) {
	link = s.Fetch.ContactURL
	if s.ContactEmail != "" {
		link = "mailto:" + s.ContactEmail
	}
	if strings.TrimSuffix(link, "/") == strings.TrimSuffix(s.PublicURL, "/") {
		return "", ""
	}
	if mailbox, isMail := strings.CutPrefix(link, "mailto:"); isMail {
		mailbox, _, _ = strings.Cut(mailbox, "?")
		return link, mailbox
	}
	return link, link
}

// schedulesInUse asks ClickHouse once a minute at most, because anyone may ask for the page.
type schedulesInUse struct {
	site  *site
	mu    sync.Mutex
	read  time.Time
	named []string
}

// names keeps to the last answer when ClickHouse gives none: an owner still needs the page.
func (u *schedulesInUse) names(ctx context.Context) []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	if time.Since(u.read) > time.Minute {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
		u.read = time.Now()
		if named, err := u.site.Service.Sources.SchedulesInUse(ctx); err != nil {
			u.site.Log.Warn("the schedules in use could not be read", "error", err)
		} else {
			u.named = named
		}
	}
	if len(u.named) > 0 && !slices.Contains(u.named, "") {
		return u.named
	}
	return append([]string{cmp.Or(u.site.DefaultSchedule, "news")}, u.named...)
}
