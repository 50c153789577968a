package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// handler makes a page, or does what a form asks.
type handler func(*visit) error

// privateRoutes has patterns as http.ServeMux takes them, but that one may end in ?do=VERB.
func (s *site) privateRoutes() map[string]http.Handler {
	routes := map[string]http.Handler{
		"GET /healthz":  http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }),
		"GET /readyz":   http.HandlerFunc(s.ready),
		"GET /round.js": http.HandlerFunc(serveScript),
		"GET /metrics":  s.forMetrics(s.Metrics.Handler(s.oldestUnmatched)),
	}
	add := func(serve func(handler) http.Handler, pages map[string]handler) {
		for pattern, page := range pages {
			routes[pattern] = serve(page)
		}
	}
	add(s.handle, s.anyonesRoutes())
	add(s.forReaders, s.readersRoutes())
	add(s.forAnalysts, s.analystsRoutes())
	add(s.forAdmins, s.adminsRoutes())
	return routes
}

func (s *site) anyonesRoutes() map[string]handler {
	return map[string]handler{
		"GET /sign-in":              signInForm,
		"POST /sign-in":             signIn,
		"POST /sign-out":            signOut,
		"GET /admin":                askSharedPassword,
		"GET /setup/{secret}":       firstAdminForm,
		"POST /setup/{secret}":      addFirstAdmin,
		"GET /forgot":               forgotForm,
		"POST /forgot":              mailLink,
		"GET /password/{secret}":    passwordForm,
		"POST /password/{secret}":   choosePassword,
		"GET /unsubscribe/{token}":  unsubscribeForm,
		"POST /unsubscribe/{token}": confirmUnsubscribe,
		"GET /r/{secret}":           showLinkedReport,
		"GET /":                     notFound,
	}
}

func (s *site) readersRoutes() map[string]handler {
	return map[string]handler{
		"GET /{$}":         frontPage,
		"GET /export":      exportMentions,
		"GET /events/{id}": showEvent,
		"GET /account":     showAccount,
		"POST /account":    changePassword,

		"GET /report":        showReport,
		"GET /report/export": exportReport,
		"GET /reports":       showArchive,
		"GET /reports/{id}":  showArchivedReport,

		"GET /dossiers":             listDossiers,
		"GET /dossiers/{id}":        onDossier(showDossier),
		"GET /dossiers/{id}/report": onDossier(dossierReport),
	}
}

func (s *site) analystsRoutes() map[string]handler {
	return map[string]handler{
		"GET /desk":  showDesk,
		"GET /guide": showGuide,
		"GET /next":  nextCustomer,

		"POST /row?do=triage": triageRow,
		"POST /row?do=undo":   undoRow,
		"POST /row?do=show":   showRow,
		"GET /proposals":      onCustomer(showProposals),

		"POST /triage":              submit(mentionsAgain, triageMentions),
		"POST /unhide":              undoHiding,
		"POST /events/merge":        submit(mentionsAgain, mergeEvents),
		"POST /events/detach":       detachArticle,
		"POST /events/{id}?do=undo": submit(showEvent, undoCorrection),
		"POST /except":              answerProposal,
		"GET /share":                askToRevoke,
		"POST /share":               shareWatch,

		"GET /articles/{id}":             editArticle,
		"POST /articles/{id}?do=save":    submit(editArticle, saveArticle),
		"POST /articles/{id}?do=correct": submit(editArticle, correctArticle),

		"GET /imports":             s.withJob("customers", onCustomer(showImports)),
		"POST /imports?do=import":  submit(onCustomer(showImports), onCustomer(previewUpload)),
		"POST /imports?do=preview": submit(onCustomer(showImports), onCustomer(continueUpload)),
		"POST /imports?do=add":     submit(onCustomer(showImports), onCustomer(continueUpload)),
		"GET /imports?do=undo":     askToUndoImport,
		"POST /imports?do=undo":    undoImport,

		"GET /report/summary":           editSummary,
		"POST /report/summary?do=save":  submit(editSummary, saveSummary),
		"GET /report/settings":          onCustomer(editReportSettings),
		"POST /report/settings?do=save": submit(onCustomer(editReportSettings), onCustomer(saveReportSettings)),
		"POST /reports?do=publish":      submit(showArchive, publishReport),
		"GET /reports?do=revoke":        askToRevokeReport,
		"POST /reports?do=revoke":       revokeReport,
		"GET /prospect":                 prospectForm,
		"POST /prospect?do=show":        submit(prospectForm, compareProspect),

		"GET /dossiers/new":                      newDossier,
		"POST /dossiers/new?do=add":              submit(newDossier, addDossier),
		"POST /dossiers/new?do=take":             submit(newDossier, place(true)),
		"POST /dossiers/new?do=drop":             submit(newDossier, place(false)),
		"POST /dossiers/{id}?do=take":            submit(onDossier(showDossier), place(true)),
		"POST /dossiers/{id}?do=drop":            submit(onDossier(showDossier), place(false)),
		"POST /dossiers/{id}?do=note":            submit(onDossier(showDossier), onDossier(addDossierNote)),
		"POST /dossiers/{id}?do=unnote":          onDossier(removeDossierNote),
		"POST /dossiers/{id}?do=publish":         onDossier(publishDossier),
		"GET /dossiers/{id}/settings":            onDossier(dossierSettings),
		"POST /dossiers/{id}/settings?do=save":   submit(onDossier(dossierSettings), onDossier(saveDossier)),
		"GET /dossiers/{id}/settings?do=remove":  onDossier(askToRemoveDossier),
		"POST /dossiers/{id}/settings?do=remove": onDossier(removeDossier),
		"GET /warnings":                          showWarnings,
		"GET /revisions":                         showRevisions,

		"GET /try":      tryQuery,
		"POST /watches": submit(tryAgain, saveWatch),

		"GET /watches/{id}":             onWatch(editWatch),
		"POST /watches/{id}?do=preview": submit(onWatch(editWatch), onWatch(previewQuery)),
		"POST /watches/{id}?do=query":   submit(onWatch(editWatch), onWatch(saveQuery)),
		"POST /watches/{id}?do=rename":  submit(onWatch(editWatch), onWatch(renameWatch)),
		"POST /watches/{id}?do=move":    submit(onWatch(editWatch), onWatch(moveWatch)),
		"POST /watches/{id}?do=article": submit(onWatch(editWatch), onWatch(addArticle)),
		"GET /watches/{id}?do=remove":   onWatch(askToRemoveWatch),
		"POST /watches/{id}?do=remove":  onWatch(removeWatch),

		"GET /customers":               customers,
		"GET /customer":                onCustomer(showCustomer),
		"POST /customer?do=rule":       submit(onCustomer(showCustomer), onCustomer(addRule)),
		"GET /customer?do=removerule":  onCustomer(askToRemoveRule),
		"POST /customer?do=removerule": onCustomer(removeRule),

		"GET /rules":                 listRules,
		"POST /rules?do=rule":        submit(listRules, addSharedRule),
		"GET /rules/{id}":            onRule(showRule),
		"POST /rules/{id}?do=share":  submit(onRule(showRule), onRule(shareRule)),
		"GET /rules/{id}?do=remove":  onRule(askToRemoveSharedRule),
		"POST /rules/{id}?do=remove": onRule(removeSharedRule),

		"GET /alerts":                 senders,
		"GET /alerts/new":             newAlert,
		"POST /alerts/new?do=save":    submit(newAlert, addAlert),
		"GET /alerts/{id}":            onAlert(showAlert),
		"POST /alerts/{id}?do=save":   submit(onAlert(showAlert), onAlert(saveAlert)),
		"POST /alerts/{id}?do=test":   submit(onAlert(showAlert), onAlert(testAlert)),
		"POST /alerts/{id}?do=pause":  onAlert(pauseAlert),
		"POST /alerts/{id}?do=resume": onAlert(resumeAlert),
		"GET /alerts/{id}?do=remove":  onAlert(askToRemoveAlert),
		"POST /alerts/{id}?do=remove": onAlert(removeAlert),

		"GET /digests/new":               onCustomer(newDigest),
		"POST /digests/new?do=save":      submit(onCustomer(newDigest), onCustomer(addDigest)),
		"GET /digests/{id}":              onDigest(showDigest),
		"GET /digests/{id}?do=preview":   onDigest(previewDigest),
		"POST /digests/{id}?do=save":     submit(onDigest(showDigest), onDigest(saveDigest)),
		"POST /digests/{id}?do=note":     submit(onDigest(showDigest), onDigest(saveNote)),
		"POST /digests/{id}?do=sections": submit(onDigest(showDigest), onDigest(saveSections)),
		"POST /digests/{id}?do=test":     submit(onDigest(showDigest), onDigest(testDigest)),
		"POST /digests/{id}?do=approve":  submit(onDigest(showDigest), onDigest(approveDigest)),
		"POST /digests/{id}?do=pause":    onDigest(pauseDigest),
		"POST /digests/{id}?do=resume":   submit(onDigest(showDigest), onDigest(resumeDigest)),
		"GET /digests/{id}?do=send":      onDigest(askToSendDigest),
		"POST /digests/{id}?do=send":     submit(onDigest(showDigest), onDigest(sendDigest)),
		"GET /digests/{id}?do=remove":    onDigest(askToRemoveDigest),
		"POST /digests/{id}?do=remove":   onDigest(removeDigest),

		"GET /feeds":      s.withJob("feeds", listFeeds),
		"GET /feeds/{id}": s.withJob("feeds", showFeed),
		"GET /outlets":    s.withJob("feeds", outlets),

		"GET /gaps":        s.withJob("feeds", showGaps),
		"GET /gaps/letter": showLetter,
	}
}

func (s *site) adminsRoutes() map[string]handler {
	return map[string]handler{
		"GET /set-up":              s.withJob("customers", setUpForm),
		"POST /set-up?do=preview":  submit(setUpForm, previewSetUp),
		"POST /set-up?do=save":     submit(setUpForm, setUpCustomer),
		"POST /customer?do=save":   submit(onCustomer(showCustomer), onCustomer(saveCustomer)),
		"GET /customer?do=remove":  onCustomer(askToRemoveCustomer),
		"POST /customer?do=remove": onCustomer(removeCustomer),

		"GET /feeds/new":             s.withJob("feeds", newFeeds),
		"POST /feeds/new?do=add":     submit(newFeeds, addFeed),
		"POST /feeds/new?do=import":  submit(newFeeds, importFeeds),
		"POST /feeds/new?do=press":   submit(newFeeds, addPress),
		"POST /feeds?do=resume":      submit(listFeeds, resumeStoppedFeeds),
		"POST /feeds/{id}?do=pause":  submit(showFeed, onFeed(pauseFeed)),
		"POST /feeds/{id}?do=resume": submit(showFeed, onFeed(resumeFeed)),
		"POST /feeds/{id}?do=poll":   submit(showFeed, onFeed(pollFeed)),
		"GET /feeds/{id}?do=edit":    onFeed(editFeed),
		"POST /feeds/{id}?do=edit":   submit(onFeed(editFeed), onFeed(saveFeed)),
		"POST /feeds/{id}?do=move":   submit(onFeed(editFeed), onFeed(moveFeed)),
		"GET /feeds/{id}?do=remove":  onFeed(askToRemoveFeed),
		"POST /feeds/{id}?do=remove": onFeed(removeFeed),

		"POST /gaps?do=look":   submit(showGaps, lookForFeeds),
		"GET /gaps?do=remove":  askToRemoveHomePage,
		"POST /gaps?do=remove": submit(showGaps, removeHomePage),

		"POST /outlets?do=add":    submit(outlets, saveOutlet),
		"POST /outlets?do=import": submit(outlets, importOutlets),
		"GET /outlet":             outlet,
		"POST /outlet?do=save":    submit(outlet, saveOutlet),
		"POST /outlet?do=merge":   submit(outlet, mergeOutlet),
		"POST /outlet?do=unmerge": submit(outlet, unmergeOutlet),

		"GET /requests":          ownersRequests,
		"POST /requests?do=add":  submit(ownersRequests, grantRequest),
		"GET /requests?do=lift":  askToLiftRequest,
		"POST /requests?do=lift": submit(ownersRequests, liftRequest),

		"GET /erasures":             erasures,
		"GET /erasures/{id}":        erasure,
		"POST /erasures?do=preview": submit(erasures, previewErasure),
		"POST /erasures?do=erase":   submit(erasures, erase),
		"GET /erasures?do=lift":     askToLiftErasure,
		"POST /erasures?do=lift":    liftErasure,

		"GET /users":           users,
		"POST /users?do=add":   submit(users, addUser),
		"GET /user":            onUser(user),
		"POST /user?do=save":   submit(onUser(user), onUser(saveUser)),
		"GET /user?do=reset":   onUser(askToResetUser),
		"POST /user?do=reset":  onUser(resetUser),
		"GET /user?do=remove":  onUser(askToRemoveUser),
		"POST /user?do=remove": onUser(removeUser),

		"GET /tokens":            tokens,
		"POST /tokens?do=add":    submit(tokens, addToken),
		"GET /tokens?do=remove":  askToRemoveToken,
		"POST /tokens?do=remove": removeToken,

		"GET /outgoing":          showOutgoing,
		"POST /outgoing?do=mail": submit(showOutgoing, saveMailServer),
		"POST /outgoing?do=bot":  submit(showOutgoing, saveBot),

		"GET /changes":             changes,
		"GET /system":              showSystem,
		"POST /system?do=settings": submit(showSystem, saveSettings),
		"POST /system?do=agency":   submit(showSystem, saveAgency),
		"GET /system?do=rotate":    askToRotateKey,
		"POST /system?do=rotate":   submit(showSystem, rotateKey),
	}
}

// PrivatePatterns lists the routes that Private serves.
func PrivatePatterns() []string { return slices.Sorted(maps.Keys(new(site).privateRoutes())) }

// verbs serves one pattern's routes by the ?do= of their addresses. The page itself is under "".
type verbs map[string]http.Handler

func (byVerb verbs) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	serve, found := byVerb[r.URL.Query().Get("do")]
	if !found && r.Method != http.MethodPost { // the address of a refused form, opened again
		serve, found = byVerb[""]
	}
	if !found {
		serve = http.NotFoundHandler()
	}
	serve.ServeHTTP(w, r)
}

func (s *site) privateMux() *http.ServeMux {
	mux, byPattern, replies := http.NewServeMux(), map[string]verbs{}, newReplies(s.viewerOf)
	for route, serve := range s.privateRoutes() {
		pattern, do, _ := strings.Cut(route, "?do=")
		if byPattern[pattern] == nil {
			byPattern[pattern] = verbs{}
			mux.Handle(pattern, byPattern[pattern])
		}
		limit := int64(maxForm)
		if do == "import" {
			limit = maxUpload
		}
		byPattern[pattern][do] = http.MaxBytesHandler(replies.oncePerForm(serve), limit)
	}
	return mux
}
