package outside_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"medya/internal/coverage"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/sheet"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

var must = dbtest.Must

type agency struct {
	*servicetest.Agency
	t   *testing.T
	own customer.Watch
}

func open(t *testing.T) agency {
	a := agency{Agency: servicetest.Open(t), t: t}
	a.own = a.AddWatch(customer.Watch{Customer: "Narbank", Name: "Narbank", Query: "Narbank", Role: customer.Own})
	a.AddWatch(customer.Watch{Customer: "Narbank", Name: "Lodos", Query: "Lodos", Role: customer.Competitor})
	return a
}

func daysAgo(n int) string { return time.Now().AddDate(0, 0, -n).Format("02.01.2006") }

func (a agency) upload(content string, changes ...func(*outside.Upload)) outside.Result {
	a.t.Helper()
	upload := outside.Upload{Customer: "Narbank", FileName: "kupurler.csv", Content: []byte(content)}
	for _, change := range changes {
		change(&upload)
	}
	result, err := a.Admin.Outside.Import(a.t.Context(), upload)
	must(a.t, err)
	return result
}

func (a agency) article(title string) coverage.Article {
	a.t.Helper()
	for _, one := range a.Articles(coverage.Choice{}) {
		if one.Title == title {
			return one
		}
	}
	a.t.Fatalf("%q is not there", title)
	return coverage.Article{}
}

func counts(r outside.Result) string {
	return fmt.Sprintf("%d added, %d known, %d unmatched, %d withdrawn, %d bad", r.Added, r.Known, r.Unmatched, r.Withdrawn, r.Bad)
}

func (a agency) expectCounts(r outside.Result, want string) {
	a.t.Helper()
	if got := counts(r); got != want {
		a.t.Errorf("got %s, want %s: %v", got, want, r.Problems)
	}
}

const header = "Tarih;Yayın;Başlık;Bağlantı;Mecra;Sayfa;Erişim;Reklam eşdeğeri;Ton\n"

func TestRowsCountOnTheirOwnDayOnceAndAlertNobody(t *testing.T) {
	a := open(t)
	told := a.Webhook(a.own)
	const known = "Narbank Ege'de yirmi yeni şube açıyor"
	a.Publish("ege.example", known)
	fromFeed := a.article(known)
	file := "Aralık kupürleri\n\n" + header +
		daysAgo(0) + ";Ege;Başka bir başlıkla Narbank;" + fromFeed.Link + "?utm_source=x;İnternet;;;;\n" +
		daysAgo(0) + ";Sabah Postası;" + known + ";;Basın;7;250.000;12.500,50 TL;Olumlu\n" +
		daysAgo(0) + ";Sabah Postası;" + known + ";;Basın;7;250.000;12.500,50 TL;Olumlu\n" +
		daysAgo(400) + ";Kanal Ege;Lodos ve Narbank'a ceza;;TV;02:30;;;olumsuz\n" +
		daysAgo(3) + ";Radyo Ege;Bankalar faiz indirdi;;radyo;;;;\n" +
		daysAgo(-3) + ";Radyo Ege;Narbank yarın;;radyo;;;;\n" +
		"Toplam;;;;;;500.000;;\n"
	preview, err := a.Admin.Outside.Preview(t.Context(), outside.Upload{Customer: "Narbank", Content: []byte(file)})
	must(t, err)
	a.Expect(1, "coverage")
	first := a.upload(file)
	for _, result := range []outside.Result{preview, first} {
		a.expectCounts(result, "2 added, 2 known, 1 unmatched, 0 withdrawn, 1 bad")
	}
	a.expectCounts(a.upload(file), "0 added, 4 known, 1 unmatched, 0 withdrawn, 1 bad")

	a.Expect(1, "coverage WHERE medium = 'print' AND place = '7' AND audience = 250000 AND value = 12500.5 AND tone = 'positive' "+
		"AND outlet_name = 'Sabah Postası' AND link = '' AND event = '"+fromFeed.Event+"'")
	old := a.article("Lodos ve Narbank'a ceza")
	if got := fmt.Sprint(old.Day, old.Watches, old.Medium, old.Voices[0].Tone, "/", old.Voices[1].Tone); got !=
		time.Now().AddDate(0, 0, -400).Format(time.DateOnly)+"[Narbank Lodos]tvnegative/" {
		t.Errorf("the old broadcast: %s", got)
	}
	if unread := a.Articles(coverage.Choice{Unread: true}); len(unread) != 1 || len(told()) != 1 {
		t.Errorf("%d are unread, and the alert told of %v", len(unread), told())
	}
	a.expectCounts(a.upload(file, func(u *outside.Upload) { u.Watch = "Narbank" }), "1 added, 4 known, 0 unmatched, 0 withdrawn, 1 bad")
	a.Expect(1, "coverage WHERE medium = 'radio' AND NOT in_headline")
}

func TestUndoingLeavesWhatAFeedHasBroughtSince(t *testing.T) {
	a := open(t)
	later := servicetest.Story("ege.example", "Narbank kârını açıkladı")
	file := header + daysAgo(0) + ";Ege;" + later.Title + ";" + later.Link + ";;;;;\n" + daysAgo(2) + ";Sabah Postası;Narbank'a ödül;;Basın;3;;;olumlu\n"
	imported := a.upload(file)
	a.List("ege.example", later)
	a.Expect(2, "coverage")
	_, err := a.Admin.Outside.Undo(t.Context(), imported.ID.String())
	must(t, err)
	a.Expect(1, "coverage")
	a.Expect(1, "coverage WHERE NOT imported")
	if left, err := a.Admin.Outside.List(t.Context(), ""); len(left) > 0 || err != nil {
		t.Errorf("still listed: %v, %v", left, err)
	}
	a.expectCounts(a.upload(strings.Replace(file, "olumlu", "nötr", 1)), "1 added, 1 known, 0 unmatched, 0 withdrawn, 0 bad")
	a.Expect(1, "coverage WHERE tone = 'neutral'")
}

func TestAssignedColumnsAreRemembered(t *testing.T) {
	a := open(t)
	file := func(title string) string {
		return "Ne zaman,Nerede,Ne yazdı,Not\n03/04/2025,Sabah Postası," + title + ",x\n"
	}
	upload := outside.Upload{Customer: "Narbank", Content: []byte(file("Narbank bir")), Medium: "basın"}
	for _, answer := range []func(){
		func() {
			upload.Columns = map[outside.Field]string{outside.Date: "ne zaman", outside.Outlet: "Nerede", outside.Title: "Ne yazdı"}
		},
		func() { upload.Dates = sheet.DayFirst },
	} {
		_, err := a.Admin.Outside.Import(t.Context(), upload)
		if question, isAsked := errors.AsType[*outside.QuestionError](err); !isAsked || len(question.SoFar.Layout.Headings) != 4 {
			t.Fatalf("got %v", err)
		}
		answer()
	}
	a.upload("", func(u *outside.Upload) { *u = upload })
	if next := a.upload(file("Narbank iki"), func(u *outside.Upload) { u.Medium = "print" }); !next.Remembered {
		t.Error("the result does not say so")
	}
	a.Expect(2, "coverage WHERE day = '2025-04-03' AND medium = 'print'")
}

func TestAWorkbookWithASheetForEachMedium(t *testing.T) {
	a, book := open(t), excelize.NewFile()
	day := time.Date(2025, time.April, 3, 0, 0, 0, 0, time.UTC)
	for name, rows := range map[string][][]any{
		"Sheet1": {{"Özet"}, {"Haber sayısı", 3}},
		"Basın":  {{"Tarih", "Yayın", "Başlık", "Bağlantı", "Sayfa"}, {day, "Ege", "Narbank bir", "Kupürü gör", 12}},
		"TV": {{"Tarih", "Saat", "Kanal", "Konu", "Süre"}, {day, 0.75, "Kanal Ege", "Narbank iki", 150.0 / 86400},
			{day, 0.875, "Kanal Ege", "Narbank iki", "2:30"}},
	} {
		_, err := book.NewSheet(name)
		for i, row := range rows {
			must(t, errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row)))
		}
	}
	var content bytes.Buffer
	must(t, errors.Join(book.SetCellHyperLink("Basın", "D2", "https://kupur.example/g?no=1&s=2", "External"), book.Write(&content)))
	if result := a.upload(content.String()); result.Added != 3 || fmt.Sprint(result.IgnoredSheets) != "[Sheet1]" {
		t.Errorf("got %+v", result)
	}
	a.Expect(1, "coverage WHERE medium = 'print' AND link = 'https://kupur.example/g?no=1&s=2' AND outlet = 'ege.offline' AND day = '2025-04-03'")
	a.Expect(1, "coverage WHERE medium = 'tv' AND place = '00:02:30'")
}

func TestAnErasureReachesRowsAndKeepsThemOut(t *testing.T) {
	a := open(t)
	file := header + daysAgo(2) + ";Sabah Postası;Narbank veznedarı yargılanıyor;;Basın;3;;;\n" + daysAgo(2) + ";Sabah Postası;Narbank'a ödül;;Basın;4;;;\n"
	a.upload(file)
	plan, err := a.Admin.Coverage.PlanErasure(t.Context(), coverage.ErasureRequest{Query: "veznedar"})
	must(t, err)
	_, err = a.Admin.Coverage.Erase(t.Context(), plan, "request")
	must(t, err)
	a.expectCounts(a.upload(file), "0 added, 1 known, 0 unmatched, 1 withdrawn, 0 bad")
	a.Expect(1, "coverage")
}

func TestACorrectionKeepsTheArticle(t *testing.T) {
	a := open(t)
	file := header + daysAgo(40) + ";Sabah Postası;Narbank'a ödl;;Basın;3;;;olumlu\n"
	a.upload(file)
	a.Publish("ege.example", "Narbank şube açtı")
	before := a.article("Narbank'a ödl")
	after, err := a.Admin.Outside.Correct(t.Context(), before.ID, outside.Correction{
		Title: new("Narbank'a ödül"), Date: new(daysAgo(2)), Outlet: new("Akşam Postası"), Value: new("1.500"),
	})
	must(t, err)
	if after.ID != before.ID || after.Day == before.Day || after.Tone != coverage.Positive || after.OutletName != "Akşam Postası" || after.Value != 1500 {
		t.Errorf("got %+v", after)
	}
	a.Expect(1, "mentions WHERE imported")
	a.Expect(1, "coverage WHERE title LIKE '%ödül' AND day = '"+after.Day+"'")
	a.expectCounts(a.upload(file), "0 added, 1 known, 0 unmatched, 0 withdrawn, 0 bad")
	if _, err := a.Admin.Outside.Correct(t.Context(), a.article("Narbank şube açtı").ID, outside.Correction{Title: new("x")}); err == nil {
		t.Error("a publisher's headline was changed")
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	a := open(t)
	for _, rows := range []int{outside.MostRows + 1, 5 * outside.MostRows} {
		_, err := a.Admin.Outside.Import(t.Context(), outside.Upload{Customer: "Narbank", Content: []byte("Tarih;Başlık\n" + strings.Repeat("1;a\n", rows))})
		if err == nil || !strings.Contains(err.Error(), "200000 rows") {
			t.Errorf("%d rows: got %v", rows, err)
		}
	}
}

func TestAHeadlineThatIsOnlineTooHasTheSameWatches(t *testing.T) {
	a, online := open(t), servicetest.Story("ege.example", "Bankacılıkta büyük birleşme")
	online.Summary = "Lodos, küçük rakibini satın aldı."
	a.List("ege.example", online)
	a.upload(header+daysAgo(0)+";Sabah Postası;BANKACILIKTA BÜYÜK BİRLEŞME;;Basın;3;;;\n", func(u *outside.Upload) { u.Watch = "Narbank" })
	a.Expect(2, "coverage WHERE watches = ['Lodos']")
}
