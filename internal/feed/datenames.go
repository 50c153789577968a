package feed

import (
	"strings"
	"time"
)

// monthNames has a line a month: English, Turkish, Russian, then German, French, Spanish and Portuguese.
// Letters are folded as dateLetters does.
const monthNames = `jan january oca ocak янв январь января januar janv janvier ene enero janeiro
feb february sub subat фев февр февраль февраля februar fevr fevrier febrero fev fevereiro
mar march mart мар март марта marz mrz mars marzo marco
apr april nis nisan апр апрель апреля avr avril abr abril
may mayis май мая mai mayo maio
jun june haz haziran июн июнь июня juni juin junio junho
jul july tem temmuz июл июль июля juli juil juillet julio julho
aug august agu agustos авг август августа aout ago agosto
sep sept september eyl eylul сен сент сентябрь сентября septembre septiembre set setembro
oct october eki ekim окт октябрь октября okt oktober octobre octubre out outubro
nov november kas kasim ноя нояб ноябрь ноября novembre noviembre novembro
dec december ara aralik дек декабрь декабря dez dezember decembre dic diciembre dezembro`

var months = func() map[string]time.Month {
	months := map[string]time.Month{}
	for i, line := range strings.Split(monthNames, "\n") {
		for name := range strings.FieldsSeq(line) {
			months[name] = time.Month(i + 1)
		}
	}
	return months
}()

// weekdays may follow a clock, where they are no zone: "22.09.2026 18:32 Salı".
var weekdays = func() map[string]bool {
	weekdays := map[string]bool{}
	for name := range strings.FieldsSeq(`pazartesi sali carsamba persembe cuma cumartesi pazar pzt sal car per cum cmt paz
понедельник вторник среда четверг пятница суббота воскресенье пн вт ср чт пт сб вс`) {
		weekdays[name] = true
	}
	return weekdays
}()

// zones leaves out IST, which means Istanbul, India, Israel or Ireland.
var zones = func() map[string]*time.Location {
	zones := map[string]*time.Location{}
	for hours, names := range map[int]string{
		-10: "hst", -8: "pst", -7: "pdt mst", -6: "mdt cst", -5: "cdt est", -4: "edt", -3: "brt",
		0: "z ut utc gmt wet", 1: "bst cet met mez west", 2: "cest mest mesz eet", 3: "eest trt", 4: "msd azt samt",
		5: "yekt pkt", 7: "novt krat", 8: "hkt sgt irkt", 9: "jst kst", 10: "aest vlat", 11: "aedt", 12: "nzst", 13: "nzdt",
	} {
		for name := range strings.FieldsSeq(names) {
			zones[name] = time.FixedZone("", hours*3600)
		}
	}
	// These name a country's clock, whose offset has changed over the years.
	for name, place := range map[string]string{"tsi": "Europe/Istanbul", "msk": "Europe/Moscow", "мск": "Europe/Moscow"} {
		zones[name], _ = time.LoadLocation(place) // the zone data is compiled in
	}
	return zones
}()
