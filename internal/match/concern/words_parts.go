package concern

// What follows a name at once.
var (
	labelled = phrases(`süper lig*, 1/2/3 lig*, lig/ligi*/lig'*, stad*/arena*/park/park'*/parkı*, … kupası*/şampiyonası*/turnuvası*/ligi/ligi'*/turunda,
		hesabı*/üzerinden/paylaşımı*/mesaj*/yazışma*/fenomeni*, cadde*/sokağı*/mahalle*/bulvar*/meydan*/kavşağı*,
		lisesi*/ilkokulu*/ortaokulu*, maçı*/karşısında`)
	aimedAt = phrases(`hakkında/aleyhine/aleyhinde/yönelik, … yönelik soruşturma*/operasyon*`)

	cited = phrases(`… verilerine/verilerinden/haberine/raporu*/araştırması*/anketi*, … analist*/ekonomisti*/stratejisti*/muhabiri*,
		… bülteni*/hesaplama*, göre,
		haber/haber'*, yayınında/ekranlarında`)
	offices   = phrases(`… başkanı/müdürü/ceo'su/sözcüsü/yöneticisi`)
	byMeansOf = phrases(`tarafından`)
	brought   = phrases(`açtığı/başlattığı/kestiği/verdiği/yürüttüğü/şikayeti*/başvurusu*`)
)

// What stands further on in its sentence.
var (
	imposed = phrases(`dava*, ceza*, soruşturma*, inceleme*, suç duyuru*, yasak*/yasağı, yaptırım*, tedbir*, tepki*, eleştiri*, kınama*, operasyon*,
		boykot*, protesto*,
		kayyum*, haciz*, suçlama*`)
	imposing = phrases(`dava* açtı*/açıyor/açacak*/açma*/etti*/etme*/ediyor/edecek*, ceza* verdi*/kesti*/uyguladı*/yağdırdı*, soruşturma* başlattı*/açtı*,
		suç duyurusunda, mahkemeye verdi*/başvurdu*/taşıdı*, dava* kazandı*, tazminat* kazandı*/alacak/istiyor/istedi*, kınadı*, eleştirdi*, suçladı*, yasakladı*,
		tepki gösterdi*, şikayet etti*, tedbir* … aldı*/getirdi*, yasağı/yasak getirdi*`)
	opinions = phrases(`tahmin*, öngör*, analiz*, yorum*, hesapladı*, değerlendirdi*, tavsiye*, hedef fiyat*, not*/görünüm* … indirdi*/düşürdü*/kırdı*`)
	answers  = phrases(`özür*, iddia* … yanıt*/cevap*/yalanla*/açıklama*, ceza*/soruşturma*/dava*/kaza*/kesinti* açıklaması*`)
	lost     = phrases(`dava* kazandı*/kaybet*/reddedil*`)
	help     = phrases(`yardım*, bağış*, destek*/desteğ*, müdahale*, seferber*, sahada, ücretsiz, ` +
		`kurtarma*, başsağlığı*, taziye*, geçmiş olsun, ertele*, dayanışma*`)
)

// authorities end the names of those whose work is other people's trouble.
var authorities = phrases(`bakanlığı*/kurulu*/kurumu*/başkanlığı*/müdürlüğü*/federasyonu*/örgütü*/savcılığı*/başsavcılığı*/valiliği*/mahkemesi*/komisyonu*,
	merkez bankası*`)
