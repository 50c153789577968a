package org

// What else an organisation's name may be. No list is complete: a name that is in none is judged by its context alone.
const (
	givenNames = `abdullah abdurrahman abdülkadir acun adem adil adnan ahmet akif akın alaattin alev ali alp alparslan alper alperen altan anıl arda arif
		arzu asım aslı aslıhan asuman atakan ata atilla ayça aydın ayfer ayhan aykut ayla aylin aynur aysel aysun ayşe ayşegül ayten azra aziz bahadır bahar
		banu baran barış başak batuhan bayram bedri begüm behçet bekir belgin belma bengü berat beren berfin berk berkay berna berrin beste betül beyza
		bilal bilge binali birol birsen bora buğra burak burcu burhan buse bülent büşra cafer cahit can canan candan caner cansu celal cem cemal cemil
		cemile cemre cenk cengiz ceren cevat cevdet ceyda ceyhun ceylan cihan cihat coşkun cüneyt çağatay çağla çağlar çağrı çetin çiğdem damla davut defne
		demet deniz derya devlet didem dilan dilara dilek doğa doğu doğukan doğuş duran durmuş dursun duygu ebru ece ecem eda edip efe ege ekin ekrem ela
		elif elvan emel emin emine emir emirhan emrah emre ender enes engin enis enver eray ercan erdal erdem erdinç erdoğan eren ergin ergün erhan erkan
		erman erol ersin ertan ertuğrul esat esen esin eser esma esra ethem evren evrim eylem eyüp ezgi fadime fahrettin fahri faik faruk fatih fatma fazıl
		fehmi ferdi ferhat feride feridun ferit fethi fevzi feyza fırat figen fikret fikri filiz fuat fulya funda furkan füsun galip gamze gaye gizem gonca
		gökay gökçe gökhan göksel gönül görkem gül gülay gülben gülcan güler gülsüm gülşen gülten güneş güngör gürkan gürsel güven hacer hakan hakkı haldun
		hale halil halim halis halit haluk hamdi hamit hamza handan hande harun hasan hatice havva hayati haydar hayrettin hayri hazal hikmet hilal hilmi
		hulusi hülya hüsamettin hüseyin hüsnü ılgaz ışıl ibrahim idris ihsan ilayda ilhan ilker ilknur ilyas inci ipek irem irfan isa ishak iskender ismail
		ismet izzet jale kaan kadir kadri kamil kasım kazım kemal kenan kerem kerim kıvanç koray korkut kudret kutay kübra kürşat lale latif levent leyla
		lütfi lütfü mahir mahmut makbule mansur mazhar mehmet mehtap melda melek melih melike melis melisa meltem menderes meral mert merve meryem mesut
		mete metin mevlüt mine miraç mithat muammer muhammed muhammet muharrem muhittin muhsin murat musa mustafa mutlu muzaffer müge müjde mümtaz münir
		müslüm naci nadir nagehan nail namık naz nazan nazım nazlı nazmi nebahat necati necdet necip necla necmettin nedim nehir nejat nergis neriman nermin
		neslihan nesrin neşe nevin nevzat nihal nihat nil nilay nilgün nilüfer nisa numan nur nuran nuray nurcan nurettin nurgül nuri nursel nusret oğuz
		oğuzhan okan oktay olcay onur orhan orkun osman oya ozan ömer ömür önder özcan özden özer özge özgür özkan özlem pelin perihan peyami polat rabia
		rafet rahmi raif ramazan rasim rauf recai recep refik remzi reşat rıdvan rıfat rıza rüştü rüya saadet sabahattin sabiha sabri sadettin sadık sadi
		safiye saffet sait sakıp salih salim samet sami sarp seçil seda sedat sefa seher selahattin selami selçuk selda selen selim selin selma sema semih
		semiha semra sena serap serdar seren serenay sergen serhat serkan serpil sertaç sevda sevgi sevil sevim sevinç seyfi seyit sezai sezen sezer sezgin
		sıla sırrı sibel simge sinan sinem soner songül suat sude sultan suna suzan süleyman sümeyye süreyya şaban şahin şakir şebnem şefik şenay şener
		şenol şerafettin şeref şerif şevket şevval şeyma şule şükran şükrü tahir tahsin talat talha tamer taner tanju tansu tarık tarkan tayfun tayyip tekin
		temel tevfik timur tolga tuba tufan tuğba tuğçe tuğrul tuna tuncay tuncer turan turgay turgut tülay tülin türkan ufuk uğur ulaş umut utku ülkü ümit
		ünal vahit vedat vehbi veli veysel volkan vural yağmur yahya yakup yalçın yaman yasemin yasin yaşar yavuz yeliz yeşim yıldırım yıldız yılmaz yiğit
		yonca yunus yusuf yücel yüksel zafer zehra zekeriya zeki zerrin zeynep ziya zübeyde zühal zülfü alex andrew angela anna anthony bill boris carlos
		charles chris daniel david donald elon emma emmanuel frank george hans harrison harry henry jack james jean jeff jennifer joe john jose joseph kevin
		laura luis maria mario mark martin mary michael mike paul peter richard robert sarah steve thomas tim tom tony vladimir walt william`

	surnames = `acar ağar akar akay akbaş akbulut akça akçay akdağ akdeniz akgül akgün akın akkaya akman aksoy aksu aktaş akyol akyüz albayrak alkan altay
		altın altun altıntaş arı arıkan arslan aslan ataman atalay ateş avcı ay ayan ayaz aydemir aydın aydoğan aygün aykaç bağcı bakır bal balcı balta
		baran başar başaran baş baykal bayrak bayraktar bayram bektaş bilgin bilgiç bingöl bostancı boz bozkurt budak bulut can candan cengiz ceylan coşkun
		çağlar çakar çakır çakmak çalık çalışkan çam çavuş çelebi çelik çetin çetinkaya çınar çiçek çiftçi çimen çoban çolak dağ dal demir demiral demirci
		demirel demirtaş deniz dere dinç dinçer doğru dönmez duman duran durmaz durmuş dursun dündar efe ekici ekinci elmas er erbaş erdem erdoğan eren
		ergin ergün erkan erol ersoy ertaş esen fidan genç gezer gök gökçe göktaş gül güler güleç gültekin gümüş gün günay gündoğdu gündüz güner güneş güney
		güngör gür gürbüz gürsoy güven güzel ışık ilhan inal inan inanç ince kaçar kahraman kalkan kalyoncu kandemir kaplan kaptan kara karabulut karaca
		karadağ karadeniz karagöz karahan karakaş karakuş karaman karataş kartal kavak kaya kaynak keleş keser keskin kılıç kılınç kıran kırmızı koca
		kocaman koç koçak korkmaz koyuncu köse kurt kurtuluş kuru kuş kutlu küçük mercan metin mutlu nalbant ocak oğuz oral orhan oruç önal öner öz özbek
		özcan özçelik özdemir özel özen özer özgür özkan özmen öztürk parlak pehlivan peker polat sağlam sancak sarı savaş sayar sert sevim sevinç sezer
		solmaz soylu sönmez şahin şanlı şeker şen şener şentürk şimşek tan taş taşçı taşdemir taşkın tatar tekin temel tok topal topçu toprak torun tosun
		tuna tunç tuncer turan turgut turhan türker uçar uğur ulu ulusoy uslu usta uyar uysal uzun ünal ünlü ünver varol vural yalçın yaman yanık yaşar
		yavuz yazıcı yener yeşil yıldırım yıldız yılmaz yiğit yolcu yörük yurt yüce yücel yüksel zengin zorlu`

	towns = `adana adıyaman afyon afyonkarahisar ağrı aksaray amasya ankara antalya ardahan artvin aydın balıkesir bartın batman bayburt bilecik bingöl
		bitlis bolu burdur bursa çanakkale çankırı çorum denizli diyarbakır düzce edirne elazığ erzincan erzurum eskişehir gaziantep giresun gümüşhane
		hakkari hatay ığdır ısparta istanbul izmir kahramanmaraş karabük karaman kars kastamonu kayseri kilis kırıkkale kırklareli kırşehir kocaeli konya
		kütahya malatya manisa mardin mersin muğla muş nevşehir niğde ordu osmaniye rize sakarya samsun siirt sinop sivas şanlıurfa şırnak tekirdağ tokat
		trabzon tunceli uşak van yalova yozgat zonguldak alanya aliağa antakya ayvalık bandırma bergama beykoz beyoğlu beypazarı bodrum çankaya çeşme çorlu
		datça didim edremit ereğli eyüp fatih fethiye florya gebze gemlik harran inegöl iskenderun izmit iznik kartal kaş kemer kuşadası levent manavgat
		marmaris maslak milas nazilli pendik sarıyer side silivri soma söke şile şişli taksim tarsus tire tuzla urla ümraniye üsküdar akdeniz anadolu
		boğaziçi ege karadeniz kapadokya marmara trakya mezopotamya abant aras ararat assos ayder çoruh dicle efes erciyes fırat ılgaz kaçkar kızılırmak
		menderes meriç munzur nemrut olimpos palandöken pamukkale sapanca seyhan sümela toros truva tuna zigana amsterdam atina bakü berlin brüksel dubai
		gazze kahire kudüs londra madrid manchester milano moskova münih paris pekin roma tahran tokyo viyana washington`

	// regions begin the names of many firms, where a province is more often followed by its district.
	regions = `anadolu avrasya akdeniz karadeniz marmara trakya çukurova`

	// clubs are places that the news names more often for their team.
	clubs = `altınordu başakşehir beşiktaş göztepe karagümrük karşıyaka kasımpaşa barcelona chelsea liverpool lyon marsilya monaco napoli porto sevilla valencia`

	countries = `türkiye türk abd ab amerika amerikan amerikalı almanya alman avrupa asya afrika avustralya avusturya arabistan arjantin arnavutluk
		azerbaycan bae balkanlar bangladeş belçika bosna brezilya bulgaristan cezayir çekya çin çinli danimarka endonezya ermenistan fas filistin finlandiya
		fransa fransız gürcistan hırvatistan hindistan hollanda hollandalı ırak ingiltere ingiliz iran irlanda ispanya ispanyol israil isveç isviçre italya
		italyan japonya japon kanada karadağ katar kazakistan kenya kıbrıs kırgızistan kktc kore koreli kosova kuveyt libya lübnan macaristan makedonya
		malezya meksika mısır moldova nijerya norveç ortadoğu özbekistan pakistan polonya portekiz romanya rusya rus sırbistan singapur slovakya slovenya
		somali sudan suriye tayland tunus türkmenistan ukrayna ürdün vietnam yunanistan yunan`

	// nouns and adjectives are the everyday words that firms, papers and parties like to be named after.
	nouns = `ada adalet ağaç aile akşam akıl alem altın ana anahtar arena arı arkadaş aslan aşk ata ateş atılım atlas ay ayna bahar bahçe bal balık barış
		başak başarı bayrak bereket beyaz bilgi bilim birlik boğa bulut burç can cennet cevher cumhuriyet çağ çağrı çare çelik çevre çınar çiçek çizgi çözüm
		dağ dalga damla değer demir demokrasi denge deniz destek deva devir diriliş doğa doğu doğuş doruk dost dünya düş efsane ekonomi ekspres elma elmas
		emek enerji eser evren evrensel fark fener fırsat fidan gazete gece gelecek gelişim girişim gök gurme gül gün gündem güneş güney güven haber halk
		hareket hayal hayat hedef hilal huzur hürriyet ırmak ışık içim ideal ihlas ilke inci inanç ipek istikbal istiklal iş kale kalyon kanal kaplan karar
		kartal kaya kaynak kelebek kent keyif kılıç kristal koç koza köprü köy kule kumru kurt kurtuluş kuşak kuzey lale lezzet lider liman maç marka martı
		medya memleket meltem merkez meta metro meydan milat millet milliyet moda mozaik nar nefes nehir nokta ocak oda odak okyanus onur orman ova öncü
		özgürlük panda papatya para pazar petek petrol politika posta pusula radikal refah rehber rota rüzgar saadet safir sağlık sahil saray sedef sefa sel
		ses sevgi simit sofra sol söz sözcü spor star su şafak şahin şehir şeker şimşek şok şölen takvim tan taraf tarım tempo tercüman toprak ufuk ulus
		umut uzman vadi vakıf vakit varlık vatan vizyon yaprak yaşam yayla yıldız yol yorum yudum yurt yuva zafer zaman zeytin zirve ziraat bak bul çık gel
		gör götür seç ver yap`
	adjectives = `ak akıllı al ala asil aydınlık beyaz bizim bordo büyük canlı çağdaş dev doğal doğru eski genç gerçek gri güçlü güzel halis has hızlı hür
		ilk iyi kara kırmızı kolay küçük lacivert mega milli modern mor mutlu net ortak öz özel özgür pembe pratik rahat saf sade sağlam sarı serbest sıcak
		siyah son süper şen şık taze temiz tek turkuaz turuncu ucuz ulusal uygun üstün yeni yerli yeşil yüksek zengin zinde zorlu`

	// institutions need no more of a name than this.
	institutions = `meclis parlamento senato hazine borsa diyanet emniyet jandarma yargıtay danıştay sayıştay kızılay yeşilay genelkurmay başbakanlık
cumhurbaşkanlığı`
)
