package org

// The words that tell what a name beside them is. A * ends the start of a word.
const (
	titles = `vali valisi kaymakam kaymakamı bakan bakanı başkan başkanı cumhurbaşkanı başbakan başbakanı müdür müdürü yardımcısı vekil vekili
		milletvekili başkanvekili sekreteri sözcüsü lideri adayı üyesi temsilcisi danışmanı rektör rektörü dekan dekanı müftü müftüsü muhtar muhtarı
		büyükelçi büyükelçisi başkonsolos başkonsolosu müsteşar müsteşarı savcı savcısı başsavcı başsavcısı hakim hakimi avukat avukatı komiser
		komutan komutanı orgeneral korgeneral tümgeneral tuğgeneral oramiral amiral albay yarbay binbaşı yüzbaşı üsteğmen teğmen astsubay başçavuş
		çavuş onbaşı şehit gazi profesör doktor uzmanı öğretmen öğretmeni hemşire imam mühendis mühendisi memuru amiri şefi mevkidaşı partili sayın bay bayan merhum
		direktör direktörü antrenör antrenörü başantrenör başantrenörü hakem kaptan kaptanı kaleci futbolcu sporcu güreşçi boksör atlet
		oyuncu oyuncusu şarkıcı sanatçı sanatçısı sunucu sunucusu yazar yazarı şair gazeteci muhabiri yönetmen yönetmeni manken fenomen fenomeni
		sanık şüpheli zanlı tanık mağdur maktul sürücü sürücüsü şoför şoförü yaşındaki eşi oğlu kızı annesi babası kardeşi ağabeyi ablası torunu
		yeğeni sevgilisi nişanlısı arkadaşı anne baba çiftçi esnaf adamı insanı`
	abbreviatedTitles = `dr prof doç av op uzm sn org korg alb hz müh öğr dt`
	speakingWords     = `belirten söyleyen vurgulayan kaydeden anlatan aktaran diyen konuşan değinen hatırlatan anımsatan savunan getiren çizen`
	saidWords         = `dedi söyledi konuştu anlattı vurguladı kaydetti belirterek söyleyerek vurgulayarak kullandı yaşında`
	descriptors       = `devi devlerinden şirketi şirketlerinden markası markalarından firması firmalarından üreticisi üreticilerinden zinciri
		perakendecisi uygulaması platformu girişimi iştiraki iştiraklerinden operatörü sponsoru tedarikçisi havayolu`

	legalForms = `holding* aş şti ltd inc corp gmbh grubu* grup group topluluğu* şirketler* şirketi* bankası* bank gazetesi* kulübü* partisi*`
	// registeredForms end a company's name in the trade register, and nothing else.
	registeredForms = `anonim limited ltd şti inc corp gmbh llc plc`
	sectors         = `gıda süt et su un yağ şeker çay kahve içecek meşrubat gazoz maden madencilik konserve bisküvi çikolata makarna piliç tavukçuluk tarım
		hayvancılık yem gübre tohum giyim jeans tekstil mağazacılık ayakkabı deri kozmetik mobilya halı seramik cam kimya boya plastik ambalaj kağıt
		ilaç enerji elektrik elektronik gaz doğalgaz petrol akaryakıt otomotiv oto motor motors lastik traktör makina makine metal döküm
		alüminyum kablo çimento beton inşaat yapı gayrimenkul gyo emlak turizm tur otelcilik havacılık havayolları* yolları* airlines air denizcilik
		lojistik kargo nakliyat taşımacılık seyahat sigorta emeklilik finans finansman finansal faktoring leasing yatırım portföy menkul katılım
		ödeme bankacılık medya yayın yayıncılık yayınları kitap dergi dergisi* tv televizyonu* radyo film müzik ajansı* dijital teknoloji teknolojileri
		bilişim yazılım telekom iletişim online com market marketler* mağazaları* perakende pazarlama ticaret sanayi savunma yemek restoran
		basketbol voleybol ofisi fk sk jk mühendislik müteahhitlik taahhüt danışmanlık reasürans sigortacılık gayrimenkulleri petrolcülük petrokimya
		metalurji kağıtçılık matbaacılık mensucat iplik konfeksiyon kuyumculuk mücevherat porselen mermer telekomünikasyon biyoteknoloji sanayii
		gemicilik tersanecilik limancılık yatçılık seracılık tohumculuk sütçülük unlu`
	// activities name a firm's line of business too, but are also what any headline or public body may speak of.
	activities = `dağıtım satış üretim iletim toptan tedarik depolama kiralama filo ithalat ihracat imalat endüstri endüstrisi endüstriyel hizmetleri*
		ürünleri* sistemleri* çözümleri* işletmeleri* işletmeciliği* yatırımları* ortaklığı* değerler kıymetler sermayesi* fabrikaları* tersanesi*
		rafinerisi* madenleri* mamulleri* malzemeleri* aletleri* gereçleri* otelleri* konut geliştirme güvenlik aracılık`
	abbreviatedTrades = `san tic paz inş ith ihr nak taah müh tur teks`
	// qualifiers may stand before a line of business: Kestane Dış Ticaret.
	qualifiers = `dış iç uluslararası global yenilenebilir doğal entegre ağır hafif ileri hayat sağlık girişim varlık beyaz eşya ev bilgi hazır
		demir çelik orman`
	// products follow a brand in the name of its product or subsidiary.
	products = `pay go plus pro max mini ultra premium prime express ekspres jet mobil mobile kart card cüzdan wallet store shop outlet home kids life
		app play music cloud tech labs ventures capital invest energy power solar steel foods logistics cargo technic teknik trucks
		digital games studios hotels connect fiber şarj akademi`
	offices = `ceo cfo cto coo müdürü* müdür başkanı* başkan başkanlığı* kurulu* direktörü* yöneticisi* sözcüsü* kurucusu* patronu* lideri* sekreteri*
		yönetmeni* yazarı* muhabiri*`
	// ranks may stand between a name and an office.
	ranks          = `genel yönetim icra üst teknik bölge ülke kurucu satış operasyon kurumsal mali insan kaynakları hava eş`
	belongingWords = `hisse* mağaza* şube* müşteri* marka* fabrika* tesisleri* çalışan* işçi* personel* yetkili* yönetimi* yöneticiler* bayi* kurye*
		ürünleri* sponsorlu* ortaklı* bünyesi* iştirak* uygulaması* uçağı* uçak* uçuş* seferleri* yolcuları* aktüel katalo* bilanço* taraftar*
		camiası* manşet* gazete`

	// otherHeads end the name of something else.
	otherHeads = `üniversite* fakülte* lisesi* okulu* ilkokulu* ortaokulu* koleji* enstitüsü* hastanesi* müzesi* kütüphanesi* vakfı* derneği* odası* odaları*
		birliği* birlikleri* borsası* kooperatifi* belediye* büyükşehir valiliği* valisi* kaymakam* müftü* adliyesi* başsavcı* savcısı* mahkemesi* emniyet
		cezaevi* karakolu* stadı* stadyumu* salonu* arena camii* camisi* türbesi* kilisesi* kalesi* sarayı* köşkü* kulesi* anıtı* mezarlığı* parkı* bahçesi*
		köprüsü* tüneli* kavşağı* otogarı* garı* istasyonu* iskelesi* limanı* havalimanı* barajı* festivali* şenliği* zirvesi* forumu* kongresi* bayramı*
		günü* haftası* ödülü* ödülleri* kupası* turnuvası* yarışması* tatbikatı* harekatı* operasyonu* projesi* kanunu* yasası* mühendis* takım
		sistemi* sendikası* bakanlığı* kuvvetleri* komutanlığı* örgütü* programı* hattı* operasyonları* idaresi* bölgesi* sitesi* fuarı* çalıştayı* bakanı*`
	// localities follow a place's name, with or without a capital.
	localities = `ilçe* mahalle* köyü* belde* semti* mevki* cadde* sokak* sokağı* bulvarı* meydanı* dağı dağın* dağları* tepesi* yaylası* ovası* vadisi* gölü*
		nehri* ırmağı* deresi* koyu* körfezi* boğazı* adası* sahili* plajı* ormanı* mağarası* şelalesi* etekleri* yakası* burcu* burçları* renk* rengi*`
	kinWords   = `bey hanım hoca abi abla amca teyze dede nine usta efendi paşa ailesi* çifti* kardeşler* soyadı* soyadlı bebek`
	timesOfDay = `saat* erken vakti* sularında karanlığı* namazı* ezanı* haberleri*`

	calendarWords = `ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık pazartesi salı çarşamba perşembe cuma cumartesi`
	conjunctions  = `ve ile veya`
	particles     = `ve ile veya ya da de ki mi mu bir bu şu o için gibi kadar göre ise ama ancak fakat çünkü hem ne en çok daha her tüm artık yine ayrıca
		böylece üstelik oysa dün bugün yarın şimdi sonra önce olan olarak diye bile işte peki hatta yani nasıl neden`
)

// The words that tell what an item is about.
const (
	// businessWords are seldom written of anything but a company.
	businessWords = `şirket* firma* holding* marka* hisse* hissedar* temettü* bilanço* ciro* çeyrek çeyrekte çeyreğ* halka bedelli bedelsiz sermaye*
		tahvil* bono* sendikasyon* finansman* yatırım* iştirak* ortaklı* satın talip birleşme* devral* konkordato* iflas* rekabet spk kap bddk epdk bist
		imkb ceo mağaza* şubesi* fabrika* ihracat* ihale* büyüme* değerleme* sponsor* müşteri* kurye* perakende* aktüel katalo* indirim* kârı* karını
		karında karlılı* istihdam* çalışanlar* grev* boykot* franchise lansman*`
	// tradeWords often are.
	tradeWords = `milyon* milyar* lira* tl dolar* euro* avro* yüzde kar karı net zarar* gelir gelirl* geliri* satış* sattı satıyor satıl* satac* alım*
		üret* ürün* pazar* piyasa* sektör* kredi* banka* faiz* borsa* fiyat* zam zammı kampanya* anlaşma* anlaştı sözleşme* imza* işbirli* hedef* büyü*
		küçül* tesis* kapasite* fuar* model* tanıt* hizmet* uygulama* teslimat* sipariş* market* bilet* sefer* uçuş* uçak* uçağ* filo* yolcu* işçi* reklam*
		ödeme* borç* teknoloji* dijital faaliyet* sahibi ihrac* çekil* rakip* rakib* liderli* küresel global gazete* manşet*`
	sportWords = `maç* gol golü* goller* transfer* lig ligi* ligde derbi* kulüp* kulüb* takım* futbol* basketbol* voleybol* taraftar* şampiyon* puan*
		deplasman* direktör* kadro* sezon* galibiyet* mağlub* mağlup yendi yenil* berabere forma* stoper* kaleci* forvet* hakem* bonservis* antrenman* uefa
		tff rakib* rakip* oyuncu* siyah kırmızılı* beyazlı* lacivertli*`
	outdoorWords = `kayak* yağış* yağmur* sağanak* fırtına* sıcaklık* yangın* deprem* sel kaza kazası* kazada trafik* tatil* turist* otel* pist*
		teleferik* orman* dağcı* zirve* ilçe* mahalle* belediye* polis* jandarma* itfaiye* kesinti*`
	privateWords = `burç* burc* astrolo* sevgili* evlen* evlili* boşan* düğün* aşk aşkı* dizi dizisi* dizide şarkı* albüm* konser* magazin* cinayet*
		cenaze* öldür* bıçak* yaralan* yaşında* milletvekil* kurban*`
)

// Endings, as turkish.Plain spells them.
var (
	firmEndings = []string{"spor", "bank", "gucu", "holding", "sigorta", "cell", "tech", "teks"}
	// coinedEndings are cut from words such as sanayi and petrol. Too many other words end so for them to prove a name alone.
	coinedEndings  = []string{"san", "tek", "pet", "gaz", "kim", "plast", "pak", "tel"}
	surnameEndings = []string{"oglu", "gil", "soy", "turk", "kaya"}
	placeEndings   = []string{"dag", "dagi", "koy", "tepe", "hisar", "sehir", "kent", "ova", "dere", "pasa", "istan"}
)
