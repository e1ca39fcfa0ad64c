### What nothing says any more, but stored grades and logs still name.

classmates-gave-marks-with-mean = { $count } compañeros revisaron tu respuesta y le dieron { $marks }: una media simple de { $mean }.
fault-applies = «{ $name }» se da en tu respuesta
fault-does-not-apply = «{ $name }» no se da
grade-because = Tu nota es { $grade } porque { $because }.
grade-because-although = Tu nota es { $grade } porque { $because }, aunque { $although }.
label-met = «{ $name }» se cumple
label-not-met = «{ $name }» no se cumple
label-rated = «{ $name }» se valoró como { $level }
marks-are-corrected = Después, las puntuaciones de toda la clase se corrigen del mismo modo:
reviewing-grade-for-agreeing = Hasta otros tantos se ganan ordenando las respuestas igual que sus demás revisores, y tú has ganado { $points }. Exigir mucho o poco no resta nada, y dar las mismas puntuaciones a todas las respuestas no suma ninguno.
reviewing-grade-for-doing = Tu nota de revisión es { $grade }. Hiciste { $done } de las { $required } revisiones que se te pidieron, lo que te da { $points } de 50 puntos.
reviewing-grade-for-one = Hasta otros tantos vienen de situar la respuesta por encima o por debajo de la media de la clase, como hicieron sus demás revisores, y has obtenido { $points }.
reviewing-grade-too-alike = Las respuestas que leíste eran demasiado parecidas para juzgar tus puntuaciones, así que recibes otros tantos.
step-harsh-reviewers = Tus revisores puntuaron otras respuestas más bajo que el resto de la clase
step-lenient-reviewers = Tus revisores puntuaron otras respuestas más alto que el resto de la clase
step-like-stronger = Su contenido, y su lugar entre las respuestas que leyeron tus revisores, se parecen a los de respuestas mejores
step-like-weaker = Su contenido, y su lugar entre las respuestas que leyeron tus revisores, se parecen a los de respuestas más flojas
step-lucky = Con pocas puntuaciones puede haber buena suerte, así que también cuentan un poco tus otros criterios y la media de la clase
step-median = Tu nota es la puntuación que queda en el medio
step-model = Un modelo pondera lo duros que fueron tus revisores, cómo ordenaron las respuestas que leyeron y la media de la clase
step-reliable-higher = Los revisores que suelen coincidir con los demás cuentan más, y los tuyos dieron las puntuaciones más altas
step-reliable-lower = Los revisores que suelen coincidir con los demás cuentan más, y los tuyos dieron las puntuaciones más bajas
step-teacher-higher = Tu docente calificó una muestra de respuestas, y sitúa más arriba las que son como la tuya
step-teacher-lower = Tu docente calificó una muestra de respuestas, y sitúa más abajo las que son como la tuya
step-unlucky = Con pocas puntuaciones puede haber mala suerte, así que también cuentan un poco tus otros criterios y la media de la clase
top-marks-are-corrected = Son las puntuaciones máximas. Aun así tu nota es más baja, y no es una penalización. Las puntuaciones máximas no bastan para saber cuánto destaca una respuesta sobre las demás, así que las de toda la clase se corrigen del mismo modo:
