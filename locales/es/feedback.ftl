### Grades' reasons and reminders.

## Calendar

answer-due-inline = plazo de entrega
reviews-due-inline = plazo de revisión

## Explanation

your-teacher-wrote-comment = Tu docente escribió: { $comment }
grade-because-although = Tu nota es { $grade } porque { $because }, aunque { $although }.
grade-because = Tu nota es { $grade } porque { $because }.
your-grade-is = Tu nota es { $grade }.
label-met = «{ $name }» se cumple
label-not-met = «{ $name }» no se cumple
fault-applies = «{ $name }» se da en tu respuesta
fault-does-not-apply = «{ $name }» no se da
label-rated = «{ $name }» se valoró como { $level }
graded-from-text = Ninguna persona ha leído tu respuesta. Un modelo la calificó por su texto, comparándola con las respuestas que revisaron tus compañeros. Tu docente vio con qué frecuencia se equivoca ese modelo en esta clase y confirmó sus notas. Si la tuya te parece incorrecta, pide a tu docente que lea tu respuesta.
your-teacher-graded-your-answer = Tu docente calificó tu respuesta.
workshop-gave-marks =
    { $weighted ->
        [true] Las evaluaciones del Taller dieron a tu respuesta { $marks }: una media ponderada de { $mean }.
       *[other] Las evaluaciones del Taller dieron a tu respuesta { $marks }: una media simple de { $mean }.
    }
classmates-gave-marks-with-mean = { $count } compañeros revisaron tu respuesta y le dieron { $marks }: una media simple de { $mean }.
classmates-gave-marks =
    { $count ->
        [one] Un compañero revisó tu respuesta y le dio { $marks }.
       *[other] { $count } compañeros revisaron tu respuesta y le dieron { $marks }.
    }
your-teacher-then-graded-it = Después la calificó tu docente, y esa es la nota que cuenta.
top-marks-are-corrected = Son las puntuaciones máximas. Aun así tu nota es más baja, y no es una penalización. Las puntuaciones máximas no bastan para saber cuánto destaca una respuesta sobre las demás, así que las de toda la clase se corrigen del mismo modo:
marks-are-corrected = Después, las puntuaciones de toda la clase se corrigen del mismo modo:
step-median = Tu nota es la puntuación que queda en el medio
step-model = Un modelo pondera lo duros que fueron tus revisores, cómo ordenaron las respuestas que leyeron y la media de la clase
change-up = sube
change-down = baja
step-harsh-reviewers = Tus revisores puntuaron otras respuestas más bajo que el resto de la clase
step-lenient-reviewers = Tus revisores puntuaron otras respuestas más alto que el resto de la clase
step-reliable-higher = Los revisores que suelen coincidir con los demás cuentan más, y los tuyos dieron las puntuaciones más altas
step-reliable-lower = Los revisores que suelen coincidir con los demás cuentan más, y los tuyos dieron las puntuaciones más bajas
step-unlucky = Con pocas puntuaciones puede haber mala suerte, así que también cuentan un poco tus otros criterios y la media de la clase
step-lucky = Con pocas puntuaciones puede haber buena suerte, así que también cuentan un poco tus otros criterios y la media de la clase
step-like-stronger = Su contenido, y su lugar entre las respuestas que leyeron tus revisores, se parecen a los de respuestas mejores
step-like-weaker = Su contenido, y su lugar entre las respuestas que leyeron tus revisores, se parecen a los de respuestas más flojas
step-teacher-higher = Tu docente calificó una muestra de respuestas, y sitúa más arriba las que son como la tuya
step-teacher-lower = Tu docente calificó una muestra de respuestas, y sitúa más abajo las que son como la tuya

## Release

graded-by-your-teacher = Calificada por tu docente.
your-teacher-gave-grade-answer-same-words = Tu docente puso esta nota a una respuesta con las mismas palabras.
you-left-it-blank = La dejaste en blanco.
graded-model-learned-from-your-teachers = Calificada por un modelo que aprendió de las notas de tu docente. Ninguna persona ha leído tu respuesta.
on-answer-like-yours = En una respuesta como la tuya, tu docente escribió:
question-grade = Pregunta { $number }: { $grade }.
audit-models-grades-before-you-release-them = Audita las notas del modelo antes de publicarlas.
accept-audits-figure = Acepta la cifra de la auditoría, o corrige más y audita de nuevo.

## Reminders

reminder-answer-subject = { $title }: tu plazo de entrega termina pronto
reminder-answer = Aún no has entregado tu respuesta. El plazo termina el { $due }.
reminder-reviews-subject = { $title }: tu plazo de revisión termina pronto
reminder-reviews =
    { $count ->
        [one] Te queda una revisión por hacer. El plazo termina el { $due }.
       *[other] Te quedan { $count } revisiones por hacer. El plazo termina el { $due }.
    }
activity-in-course = { $title }, en { $course }

## Reviewing grade

reviewing-grade-for-doing = Tu nota de revisión es { $grade }. Hiciste { $done } de las { $required } revisiones que se te pidieron, lo que te da { $points } de 50 puntos.
reviewing-grade-too-alike = Las respuestas que leíste eran demasiado parecidas para juzgar tus puntuaciones, así que recibes otros tantos.
reviewing-grade-for-agreeing = Hasta otros tantos se ganan ordenando las respuestas igual que sus demás revisores, y tú has ganado { $points }. Exigir mucho o poco no resta nada, y dar las mismas puntuaciones a todas las respuestas no suma ninguno.
reviewing-grade-left-out =
    { $count ->
        [one] Tu docente ha excluido { $count } revisión más de las tuyas, que no cuenta.
       *[other] Tu docente ha excluido { $count } revisiones más de las tuyas, que no cuentan.
    }
reviewing-grade-for-one = Hasta otros tantos vienen de situar la respuesta por encima o por debajo de la media de la clase, como hicieron sus demás revisores, y has obtenido { $points }.
reviewing-grade-from-teacher = Tu nota de revisión es { $grade }. La puso tu docente.
student-no-grade-reviewing-change = Este estudiante no tiene nota de revisión que cambiar.
grade-reviewing-from-0-out = Una nota de revisión es un número entre 0 y { $out_of }.
as-computed = la calculada

## Terms

final-grade-and-earned = Tu nota final es { $last }. La respuesta en sí obtuvo { $first }.
late-penalty-taken =
    { $days ->
        [one] Llegó con { $days } día de retraso, lo que resta un { $percent }% de la nota máxima.
       *[other] Llegó con { $days } días de retraso, lo que resta un { $percent }% de la nota máxima.
    }
teacher-adjusted =
    { $added ->
        [true] Tu docente sumó { $size }: { $reason }
       *[other] Tu docente restó { $size }: { $reason }
    }
