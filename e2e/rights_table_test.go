package e2e

import (
	"medya/internal/web/webtest"
)

// need is the least that a route asks of its caller.
type need int

const (
	anyone need = iota
	readers
	analysts
	admins
)

// ask is one request to a route. Names in capitals stand for things of the first customer's, of which the
// second may learn nothing. A body that begins with { is JSON.
type ask struct {
	need       need
	path, body string
}

// rightsRow has the requests that are made to a route. The first caller who may make one must succeed.
type rightsRow struct {
	route string
	asks  []ask
}

func row(route string, need need, pathsAndBodies ...string) rightsRow {
	r := rightsRow{route: route}
	for i := 0; i < len(pathsAndBodies); i += 2 {
		r.asks = append(r.asks, ask{need, pathsAndBodies[i], pathsAndBodies[i+1]})
	}
	return r
}

func (r rightsRow) and(need need, path, body string) rightsRow {
	r.asks = append(r.asks, ask{need, path, body})
	return r
}

const clippings = "Tarih,Yayın,Başlık,Sayfa\n2025-04-03,Akşam,Kestane kupürü,3\n"

// blockedProvince has its outlets blocked before the walk, so that adding them requests nothing.
const blockedProvince = "Tunceli"

// pageRights, like apiRights, says what is allowed. Rows are walked in order, so what removes things comes last.
var pageRights = []rightsRow{
	row("GET /healthz", anyone, "/healthz", ""),
	row("GET /readyz", anyone, "/readyz", ""),
	row("GET /round.js", anyone, "/round.js", ""),
	row("GET /", anyone, "/nowhere", ""),
	row("GET /admin", anyone, "/admin", ""),
	row("GET /sign-in", anyone, "/sign-in", ""),
	row("POST /sign-in", anyone, "/sign-in", "email=EMAIL&password=wrong"),
	row("GET /forgot", anyone, "/forgot", ""),
	row("POST /forgot", anyone, "/forgot", "email=someone@example.com"),
	row("GET /password/{secret}", anyone, "/password/guessed", ""),
	row("POST /password/{secret}", anyone, "/password/guessed", "password=long+enough+to+pass"),
	row("GET /setup/{secret}", anyone, "/setup/guessed", ""),
	row("POST /setup/{secret}", anyone, "/setup/guessed", "email=davetsiz@example.com&password=long+enough+to+pass"),
	row("GET /unsubscribe/{token}", anyone, "/unsubscribe/guessed", ""),
	row("POST /unsubscribe/{token}", anyone, "/unsubscribe/guessed", "List-Unsubscribe=One-Click"),
	row("GET /{$}", readers, "/", "", "/?customer=CUSTOMER", "", "/?watch=WATCHID", "", "/?watch=TUNED", "", "/?outlet=SITE", "", "/?tag=kıyı", "",
		"/?search=kestane", "", "/?of=CUSTOMER", "", "/?customer=CUSTOMER&voice=WATCHNAME", "", "/?role=competitor", "").
		and(analysts, "/?view=hidden", "").and(analysts, "/?view=unread", "").and(analysts, "/?view=concerns", "").
		and(readers, "/?headline=false", ""),
	row("GET /desk", analysts, "/desk", "", "/desk?analyst=analyst.of.all@example.com", ""),
	row("GET /next", analysts, "/next", "", "/next?after=CUSTOMER", ""),
	row("POST /row?do=triage", analysts, "/row?do=triage&event=EVENT", "set=positive&customer=CUSTOMER&seen=REPORT"),
	row("POST /row?do=undo", analysts, "/row?do=undo", "undo=%7B%7D&customer=CUSTOMER&seen=REPORT"),
	row("POST /row?do=show", analysts, "/row?do=show", "customer=CUSTOMER&seen=REPORT"),
	row("GET /proposals", analysts, "/proposals?customer=CUSTOMER", ""),
	row("GET /export", readers, "/export?format=csv", "", "/export?format=csv&customer=CUSTOMER", "", "/export?format=csv&watch=WATCHID", ""),
	row("GET /report", readers, "/report", "", "/report?customer=CUSTOMER&period=7d", ""),
	row("GET /report/export", readers, "/report/export?format=html&customer=CUSTOMER", ""),
	row("GET /r/{secret}", anyone, "/r/guessed", ""),
	row("GET /reports", readers, "/reports", "", "/reports?customer=CUSTOMER", ""),
	row("GET /reports/{id}", readers, "/reports/PUBLISHED", ""),
	row("POST /reports?do=publish", analysts, "/reports?do=publish&customer=CUSTOMER", ""),
	row("GET /reports?do=revoke", analysts, "/reports?do=revoke&id=PUBLISHED", ""),
	row("POST /reports?do=revoke", analysts, "/reports?do=revoke&id=PUBLISHED", ""),
	row("GET /report/summary", analysts, "/report/summary?customer=CUSTOMER", ""),
	row("POST /report/summary?do=save", analysts, "/report/summary?do=save&customer=CUSTOMER", "summary=Sakin+bir+ay."),
	row("GET /report/settings", analysts, "/report/settings?customer=CUSTOMER", ""),
	row("POST /report/settings?do=save", analysts, "/report/settings?do=save&customer=CUSTOMER", "messages=Mesaj+%3D+gizlisorgu"),
	row("GET /prospect", analysts, "/prospect", ""),
	row("POST /prospect?do=show", analysts, "/prospect?do=show", "company=Poyraz&rivals=Meltem"),
	row("GET /dossiers", readers, "/dossiers", "", "/dossiers?customer=CUSTOMER", ""),
	row("GET /dossiers/{id}", readers, "/dossiers/DOSSIER", ""),
	row("GET /dossiers/{id}/report", readers, "/dossiers/DOSSIER/report", ""),
	row("GET /dossiers/new", analysts, "/dossiers/new?kind=release", "", "/dossiers/new?customer=CUSTOMER&seed=EVENT", ""),
	row("POST /dossiers/new?do=add", analysts, "/dossiers/new?do=add&customer=CUSTOMER&seed=EVENT", "title=Sayfadan"),
	row("POST /dossiers/new?do=drop", analysts, "/dossiers/new?do=drop&customer=CUSTOMER&seed=ARTICLE", "dossier=DOSSIER"),
	row("POST /dossiers/new?do=take", analysts, "/dossiers/new?do=take&customer=CUSTOMER&seed=ARTICLE", "dossier=DOSSIER"),
	row("POST /dossiers/{id}?do=drop", analysts, "/dossiers/DOSSIER?do=drop&id=ARTICLE", ""),
	row("POST /dossiers/{id}?do=take", analysts, "/dossiers/DOSSIER?do=take&id=ARTICLE", ""),
	row("POST /dossiers/{id}?do=note", analysts, "/dossiers/DOSSIER?do=note", "note=call&text=gizlinot"),
	row("POST /dossiers/{id}?do=unnote", analysts, "/dossiers/DOSSIER?do=unnote&id=PAGENOTE", ""),
	row("POST /dossiers/{id}?do=publish", analysts, "/dossiers/DOSSIER?do=publish", ""),
	row("GET /dossiers/{id}/settings", analysts, "/dossiers/DOSSIER/settings", ""),
	row("POST /dossiers/{id}/settings?do=save", analysts, "/dossiers/DOSSIER/settings?do=save", "messages=Mesaj+%3D+gizlisorgu"),
	row("GET /dossiers/{id}/settings?do=remove", analysts, "/dossiers/PAGEDOSSIER/settings?do=remove", ""),
	row("POST /dossiers/{id}/settings?do=remove", analysts, "/dossiers/PAGEDOSSIER/settings?do=remove", ""),
	row("GET /guide", analysts, "/guide", ""),
	row("GET /warnings", analysts, "/warnings", ""),
	row("GET /revisions", analysts, "/revisions", "", "/revisions?customer=CUSTOMER", ""),
	row("GET /imports", analysts, "/imports?customer=CUSTOMER", ""),
	row("POST /imports?do=import", analysts, "/imports?do=import&customer=CUSTOMER", webtest.Upload(clippings)),
	row("POST /imports?do=preview", analysts, "/imports?do=preview&customer=CUSTOMER", ""),
	row("POST /imports?do=add", analysts, "/imports?do=add&customer=CUSTOMER", ""),
	row("GET /imports?do=undo", analysts, "/imports?do=undo&id=PAGEUPLOAD", ""),
	row("POST /imports?do=undo", analysts, "/imports?do=undo&id=PAGEUPLOAD", ""),
	row("POST /articles/{id}?do=correct", analysts, "/articles/CLIPPING?do=correct", "place=4"),
	row("GET /events/{id}", readers, "/events/EVENT", "", "/events/EVENT?watch=WATCHID", ""),
	row("POST /events/merge", analysts, "/events/merge", "event=EVENT&event=SECONDEVENT"),
	row("POST /events/detach", analysts, "/events/detach", "article=ARTICLE"),
	row("POST /events/{id}?do=undo", analysts, "/events/EVENT?do=undo", "undo=PAGEUNDO"),
	row("GET /account", readers, "/account", ""),
	row("POST /account", readers, "/account", "present=PASSWORD&password=PASSWORD"),
	row("GET /try", analysts, "/try?q=lodos", ""),
	row("POST /watches", analysts, "/watches", "name=form&q=form&customer=CUSTOMER"),
	row("POST /unhide", analysts, "/unhide", "hid=1"),
	row("POST /triage", analysts, "/triage", "article=ARTICLE&set=negative", "/triage", "event=THIRDEVENT&set=note&note=gizlinot"),
	row("GET /articles/{id}", analysts, "/articles/ARTICLE", "", "/articles/MENTION", ""),
	row("POST /articles/{id}?do=save", analysts, "/articles/ARTICLE?do=save", "note=gizlinot"),
	row("POST /share", analysts, "/share", "watch=WATCHID&revoke=1", "/share", "watch=WATCHID"),
	row("GET /share", analysts, "/share?watch=WATCHID", ""),
	row("POST /except", analysts, "/except", "watch=TUNED&phrase=Turna+Köyü"),
	row("GET /feeds", analysts, "/feeds", ""),
	row("GET /feeds/{id}", analysts, "/feeds/FEEDID", ""),
	row("GET /outlets", analysts, "/outlets", ""),
	row("GET /gaps", analysts, "/gaps", "", "/gaps?province=Van&state=read", ""),
	row("GET /gaps/letter", analysts, "/gaps/letter?domain=SITE", ""),

	row("GET /customers", analysts, "/customers", ""),
	row("GET /customer", analysts, "/customer?name=CUSTOMER", ""),
	row("POST /customer?do=rule", analysts, "/customer?do=rule&name=CUSTOMER", "query=gizlisorgu&tag=etiket"),
	row("GET /customer?do=removerule", analysts, "/customer?do=removerule&name=CUSTOMER&id=PAGERULE", ""),
	row("POST /customer?do=removerule", analysts, "/customer?do=removerule&name=CUSTOMER&id=PAGERULE", ""),
	row("GET /rules", analysts, "/rules", ""),
	row("POST /rules?do=rule", analysts, "/rules?do=rule", "query=gizlisorgu&tag=ortak&customers=CUSTOMER"),
	row("GET /rules/{id}", analysts, "/rules/RULE", ""),
	row("POST /rules/{id}?do=share", analysts, "/rules/RULE?do=share", "customers=CUSTOMER"),
	row("GET /rules/{id}?do=remove", analysts, "/rules/RULE?do=remove", ""),
	row("POST /rules/{id}?do=remove", analysts, "/rules/RULE?do=remove", ""),
	row("GET /watches/{id}", analysts, "/watches/WATCHID", ""),
	row("POST /watches/{id}?do=preview", analysts, "/watches/WATCHID?do=preview", "query=başka"),
	row("POST /watches/{id}?do=query", analysts, "/watches/PAGEWATCH?do=query", "query=gizlisorgu"),
	row("POST /watches/{id}?do=rename", analysts, "/watches/WATCHID?do=rename", "new_name=WATCHNAME"),
	row("POST /watches/{id}?do=move", analysts, "/watches/WATCHID?do=move", "to=CUSTOMER"),
	row("POST /watches/{id}?do=article", analysts, "/watches/PAGEWATCH?do=article", "title=Elle&link=https://dergi.example/elle"),
	row("GET /watches/{id}?do=remove", analysts, "/watches/PAGEWATCH?do=remove", ""),
	row("POST /watches/{id}?do=remove", analysts, "/watches/PAGEWATCH?do=remove", ""),

	row("GET /alerts", analysts, "/alerts", ""),
	row("GET /alerts/new", analysts, "/alerts/new?customer=CUSTOMER", "").and(admins, "/alerts/new", ""),
	row("POST /alerts/new?do=save", analysts, "/alerts/new?do=save&customer=CUSTOMER", "watch=WATCHID&channel=email&target=form@example.com&per=event").
		and(admins, "/alerts/new?do=save", "channel=email&target=sistem@example.com"),
	row("GET /alerts/{id}", analysts, "/alerts/PAGEALERT", ""),
	row("POST /alerts/{id}?do=save", analysts, "/alerts/PAGEALERT?do=save", "channel=email&per=story"),
	row("POST /alerts/{id}?do=test", analysts, "/alerts/PAGEALERT?do=test", ""),
	row("POST /alerts/{id}?do=pause", analysts, "/alerts/PAGEALERT?do=pause", ""),
	row("POST /alerts/{id}?do=resume", analysts, "/alerts/PAGEALERT?do=resume", ""),
	row("GET /alerts/{id}?do=remove", analysts, "/alerts/PAGEALERT?do=remove", ""),
	row("POST /alerts/{id}?do=remove", analysts, "/alerts/PAGEALERT?do=remove", ""),
	row("GET /digests/new", analysts, "/digests/new?customer=CUSTOMER", ""),
	row("GET /digests/{id}", analysts, "/digests/DIGEST", ""),
	row("GET /digests/{id}?do=preview", analysts, "/digests/DIGEST?do=preview", ""),
	row("POST /digests/{id}?do=save", analysts, "/digests/DIGEST?do=save", "emails=ozet@kestane.example&at=07:00"),
	row("POST /digests/{id}?do=test", analysts, "/digests/DIGEST?do=test", ""),
	row("POST /digests/{id}?do=note", analysts, "/digests/DIGEST?do=note", "note=Günaydın"),
	row("POST /digests/{id}?do=sections", analysts, "/digests/DIGEST?do=sections", "place_WATCHID=1"),
	row("POST /digests/{id}?do=pause", analysts, "/digests/PAGEDIGEST?do=pause", ""),
	row("POST /digests/{id}?do=resume", analysts, "/digests/PAGEDIGEST?do=resume", ""),
	row("POST /digests/{id}?do=approve", analysts, "/digests/PAGEDIGEST?do=approve", ""),
	row("GET /digests/{id}?do=send", analysts, "/digests/DIGEST?do=send", ""),
	row("POST /digests/{id}?do=send", analysts, "/digests/PAGEDIGEST?do=send", ""),
	row("GET /digests/{id}?do=remove", analysts, "/digests/PAGEDIGEST?do=remove", ""),
	row("POST /digests/{id}?do=remove", analysts, "/digests/PAGEDIGEST?do=remove", ""),
	row("POST /digests/new?do=save", analysts, "/digests/new?do=save&customer=CUSTOMER", "emails=form@example.com"),

	row("GET /set-up", admins, "/set-up", ""),
	row("POST /set-up?do=preview", admins, "/set-up?do=preview", "customer=Poyraz&own=Poyraz"),
	row("POST /set-up?do=save", admins, "/set-up?do=save", "customer=Poyraz&own=Poyraz"),
	row("POST /customer?do=save", admins, "/customer?do=save&name=CUSTOMER", "new_name=CUSTOMER"),
	row("GET /customer?do=remove", admins, "/customer?do=remove&name=CUSTOMER", ""),
	row("POST /customer?do=remove", admins, "/customer?do=remove&name=Karayel", ""),
	row("GET /feeds/new", admins, "/feeds/new", ""),
	row("POST /feeds/new?do=add", admins, "/feeds/new?do=add", "url=FEEDURL"),
	row("POST /feeds/new?do=import", admins, "/feeds/new?do=import", webtest.Upload("FEEDURL")),
	row("POST /feeds?do=resume", admins, "/feeds?do=resume", ""),
	row("POST /feeds/{id}?do=pause", admins, "/feeds/PAGEFEED?do=pause", ""),
	row("POST /feeds/{id}?do=resume", admins, "/feeds/PAGEFEED?do=resume", ""),
	row("POST /feeds/{id}?do=poll", admins, "/feeds/PAGEFEED?do=poll", ""),
	row("GET /feeds/{id}?do=edit", admins, "/feeds/PAGEFEED?do=edit", ""),
	row("POST /feeds/{id}?do=edit", admins, "/feeds/PAGEFEED?do=edit", "tags=form"),
	row("POST /feeds/{id}?do=move", admins, "/feeds/PAGEFEED?do=move", "url=FEEDURL?form"),
	row("GET /feeds/{id}?do=remove", admins, "/feeds/PAGEFEED?do=remove", ""),
	row("POST /feeds/{id}?do=remove", admins, "/feeds/PAGEFEED?do=remove", ""),
	row("POST /feeds/new?do=press", admins, "/feeds/new?do=press", "kind=local&provinces="+blockedProvince),
	row("POST /gaps?do=look", admins, "/gaps?do=look&id=FEEDURL", ""),
	row("GET /gaps?do=remove", admins, "/gaps?do=remove&id=HOMEPAGE", ""),
	row("POST /gaps?do=remove", admins, "/gaps?do=remove&id=HOMEPAGE", ""),
	row("POST /outlets?do=add", admins, "/outlets?do=add", "domain=form.example&outlet_name=Form"),
	row("POST /outlets?do=import", admins, "/outlets?do=import", webtest.Upload("domain,name\nliste.example,Liste")),
	row("GET /outlet", admins, "/outlet?domain=form.example", ""),
	row("POST /outlet?do=save", admins, "/outlet?do=save&domain=form.example", "outlet_name=Yeni"),
	row("POST /outlet?do=merge", admins, "/outlet?do=merge&domain=form.example", "other=yan.example"),
	row("POST /outlet?do=unmerge", admins, "/outlet?do=unmerge&domain=form.example&id=yan.example", ""),
	row("GET /requests", admins, "/requests", ""),
	row("POST /requests?do=add", admins, "/requests?do=add", "site=form.example&wish=block"),
	row("GET /requests?do=lift", admins, "/requests?do=lift&id=block:form.example", ""),
	row("POST /requests?do=lift", admins, "/requests?do=lift&id=block:form.example", ""),
	row("GET /erasures", admins, "/erasures", ""),
	row("GET /erasures/{id}", admins, "/erasures/ERASURE", ""),
	row("POST /erasures?do=preview", admins, "/erasures?do=preview", "by=query&what=kestane"),
	row("POST /erasures?do=erase", admins, "/erasures?do=erase", "by=query&what=hiçyok"),
	row("GET /erasures?do=lift", admins, "/erasures?do=lift&id=PAGEERASURE", ""),
	row("POST /erasures?do=lift", admins, "/erasures?do=lift&id=PAGEERASURE", ""),
	row("GET /users", admins, "/users", ""),
	row("POST /users?do=add", admins, "/users?do=add", "new_email=form@example.com&role=analyst&all_customers=true"),
	row("GET /user", admins, "/user?email=form@example.com", ""),
	row("POST /user?do=save", admins, "/user?do=save&email=form@example.com", "role=admin"),
	row("GET /user?do=reset", admins, "/user?do=reset&email=form@example.com", ""),
	row("POST /user?do=reset", admins, "/user?do=reset&email=form@example.com", ""),
	row("GET /user?do=remove", admins, "/user?do=remove&email=form@example.com", ""),
	row("POST /user?do=remove", admins, "/user?do=remove&email=form@example.com", ""),
	row("GET /tokens", admins, "/tokens", ""),
	row("POST /tokens?do=add", admins, "/tokens?do=add", "new_name=form&role=admin"),
	row("GET /tokens?do=remove", admins, "/tokens?do=remove&id=form", ""),
	row("POST /tokens?do=remove", admins, "/tokens?do=remove&id=form", ""),
	row("GET /outgoing", admins, "/outgoing", ""),
	row("POST /outgoing?do=mail", admins, "/outgoing?do=mail", "host="),
	row("POST /outgoing?do=bot", admins, "/outgoing?do=bot", "token="),
	row("GET /changes", admins, "/changes", ""),
	row("GET /system", admins, "/system", ""),
	row("GET /system?do=rotate", admins, "/system?do=rotate", ""),
	row("POST /system?do=rotate", admins, "/system?do=rotate", "now=true"),
	row("POST /system?do=agency", admins, "/system?do=agency", "agency_name=Örnek"),
	row("POST /system?do=settings", admins, "/system?do=settings", "timezone=Europe/Istanbul"),
	row("GET /metrics", admins, "/metrics", ""),
	row("POST /sign-out", anyone, "/sign-out", ""),
}
