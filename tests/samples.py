"""The same three sentences in many languages. All are model-written."""

SAMPLES = {
    "en": [
        "Heavy rain flooded the centre of the city during the night.",
        "Firefighters moved more than two hundred people out of their houses.",
        "The schools of the city will stay closed until Monday.",
    ],
    "fr": [
        "De fortes pluies ont inondé le centre de la ville pendant la nuit.",
        "Les pompiers ont évacué plus de deux cents personnes de l'hôpital.",
        "Les écoles de la ville resteront fermées jusqu'à lundi.",
    ],
    "it": [
        "Le forti piogge hanno allagato il centro della città durante la notte.",
        "I vigili del fuoco hanno evacuato più di duecento persone dall'ospedale.",
        "Le scuole della città resteranno chiuse fino a lunedì.",
    ],
    "de": [
        "Starker Regen hat in der Nacht das Zentrum der Stadt überflutet.",
        "Die Feuerwehr brachte mehr als zweihundert Menschen aus ihren Häusern.",
        "Die Schulen der Stadt bleiben bis Montag geschlossen.",
    ],
    "es": [
        "Las fuertes lluvias inundaron el centro de la ciudad durante la noche.",
        "Los bomberos sacaron a más de doscientas personas de sus casas.",
        "Las escuelas de la ciudad seguirán cerradas hasta el lunes.",
    ],
    "pt": [
        "As fortes chuvas inundaram o centro da cidade durante a noite.",
        "Os bombeiros retiraram mais de duzentas pessoas das suas casas.",
        "As escolas da cidade ficarão fechadas até segunda-feira.",
    ],
    "ru": [
        "Сильные дожди затопили центр города этой ночью.",
        "Пожарные вывезли из домов более двухсот человек.",
        "Школы города будут закрыты до понедельника.",
    ],
    "ar": [
        "غمرت الأمطار الغزيرة وسط المدينة خلال الليل.",
        "أجلى رجال الإطفاء أكثر من مئتي شخص من منازلهم.",
        "ستبقى مدارس المدينة مغلقة حتى يوم الاثنين.",
    ],
    "hi": [
        "रात में भारी बारिश से शहर के बीच में पानी भर गया।",
        "दमकल कर्मियों ने दो सौ से अधिक लोगों को घरों से निकाला।",
        "शहर के स्कूल सोमवार तक बंद रहेंगे।",
    ],
    "vi": [
        "Mưa lớn đã làm ngập trung tâm thành phố trong đêm.",
        "Lính cứu hỏa đã sơ tán hơn hai trăm người khỏi nhà.",
        "Các trường học của thành phố sẽ đóng cửa đến thứ hai.",
    ],
    "zh": [
        "昨天夜里的大雨淹没了城市的中心。",
        "消防员把两百多名居民从家中转移出来。",
        "城市的学校将一直关闭到星期一。",
    ],
    "ja": [
        "昨夜の大雨で町の中心部が水につかりました。",
        "消防士は二百人以上の住民を家から避難させました。",
        "町の学校は月曜日まで休みになります。",
    ],
    "th": [
        "ฝนที่ตกหนักตลอดทั้งคืนทำให้น้ำท่วมใจกลางเมือง",
        "เจ้าหน้าที่ดับเพลิงอพยพประชาชนกว่าสองร้อยคนออกจากบ้าน",
        "โรงเรียนทุกแห่งในเมืองจะปิดการเรียนไปจนถึงวันจันทร์",
    ],
    "sr": [
        "Јака киша је током ноћи поплавила центар града.",
        "Ватрогасци су евакуисали више од двеста људи из кућа.",
        "Школе у граду биће затворене до понедељка.",
    ],
    "is": [
        "Mikil rigning olli flóði í miðbænum í nótt.",
        "Slökkviliðið flutti meira en tvö hundruð manns úr húsum sínum.",
        "Skólar bæjarins verða lokaðir fram á mánudag.",
    ],
}


def paragraph(language):
    return ("" if language in ("zh", "ja") else " ").join(SAMPLES[language])
