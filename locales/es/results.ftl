### What teachers are told of a class's results, and of whom to look at.

more = Más
how-the-class-did = Cómo le fue a la clase
average-grade-is =
    { $count ->
        [one] De momento un estudiante tiene nota, y es <b>{ $grade }</b>.
       *[other] La media de las { $count } notas es <b>{ $grade }</b>.
    }
class-found-hardest = La clase obtuvo lo peor en «{ $hardest }», así que quizá convenga repasarlo. Lo mejor fue «{ $easiest }».
no-criterion-was-harder = A la clase le fue parecido en todos los criterios.
reviewers-disagreed-most-on = Los revisores discreparon más en «{ $name }». Ayudarían unos descriptores más claros o un ejemplo de práctica.
reviewers-agreed-alike = Los revisores coincidieron más o menos igual en todos los criterios.
answers-to-look-at = Respuestas que conviene mirar
reviewers-to-look-at = Revisores que conviene mirar
nothing-stands-out = Nada llama la atención.
see-all-count = Ver los { $count }
criterion-by-criterion = Criterio por criterio
how-often-each-level-was-chosen = Las barras muestran cuántas veces eligieron los revisores cada nivel.
criterion-average-and-gap = La media está al { $average } % del camino al mejor nivel. Un revisor suele apartarse de los demás un { $gap } % de la escala.
why-this-student = ¿Por qué este estudiante?
largest-changes-come-first = Primero van las notas que más difieren de sus revisiones.
why-teacher = La calificó un docente.
why-text = Nadie la revisó, así que se calificó por su texto.
why-plain = Es la media de sus revisiones.
why-adjusted = Tiene una penalización por retraso o un ajuste.
why-strict-reviewers = Sus revisores fueron exigentes.
why-generous-reviewers = Sus revisores fueron generosos.
why-odd-reviewer = Un revisor que suele discrepar de los demás cuenta menos.
why-toward-average = Unas pocas revisiones no dan certeza, así que se acercó a la media de la clase.
why-compared-with-class = Se comparó con las demás respuestas y revisiones de la clase.
why-you-grade-higher = Los docentes calificaron respuestas así más alto que los estudiantes.
why-you-grade-lower = Los docentes calificaron respuestas así más bajo que los estudiantes.
why-median = Tiene la nota central de sus revisiones.
with-points-for-reviewing = con { $points } por revisar
what-more-has = Gráficos de las correcciones, un mapa de las respuestas y cifras de cada revisor.
more-about-the-results = Más sobre los resultados
back-to-results = Volver a los resultados
reviewed-answers-average = Las respuestas revisadas obtienen <b>{ $grade }</b> de media, y la media simple da { $mean }. De ellas, <b>{ $up }</b> subieron y <b>{ $down }</b> bajaron más del 5 % de la escala.
caution-with-few-marks = Cautela con solo unas pocas notas
comparisons-that-others-made-too = Hechas también por otro revisor
a-review-contradicts-itself = La nota global de un revisor se aleja mucho de los niveles que eligió en los criterios.
overall-mark-contradicts-criteria = Esta nota global se aleja mucho de los niveles elegidos en los criterios.
it-largely-repeats-another = Repite en buena parte otra respuesta.
repeat-another-answer = Repiten otra respuesta
percent-is-in-another-answer = Cerca del { $percent } % de su texto está también en otra respuesta.
compare-them-side-by-side = Compararlas una junto a otra
two-answers-side-by-side = Dos respuestas, una junto a otra
all-answers-that-repeat-another = Todas las respuestas que repiten otra
how-to-read-the-comparison = Los pasajes marcados están en las dos. Cerca del { $percent } % de la primera respuesta está en la segunda, sin contar la pregunta, las citas ni las frases que usan muchos estudiantes. Esto no indica quién copió, si es que alguien lo hizo, y no cambia ninguna nota.
an-answer-that-is-gone = Una respuesta que se ha eliminado
of-an-earlier-cohort = Promoción anterior
handed-in-on-date-sentence = Entregada el { $date }.
count-answers-are-worth-a-look =
    { $count ->
        [one] Conviene mirar { $count } respuesta, y su página dice por qué. Su nota sigue las revisiones salvo que pongas la tuya:
       *[other] Conviene mirar { $count } respuestas, y sus páginas dicen por qué. Sus notas siguen las revisiones salvo que pongas la tuya:
    }
wrote-odd-reviews = Con revisiones que mirar
sent-reviews-in-haste = Envió { $count } de sus { $total } revisiones en menos de { $seconds } segundos.
repeated-a-comment =
    { $count ->
        [one] Escribió dos veces el mismo comentario.
       *[other] Repitió un comentario { $count } veces.
    }
same-comment-as-before = El mismo comentario que antes
sent-after-time = Enviada { $time } después de abrirla
count-seconds =
    { $count ->
        [one] { $count } segundo
       *[other] { $count } segundos
    }
count-minutes = { $count } minutos
count-hours = { $count } horas
count-words-of-comment =
    { $count ->
        [0] Sin comentarios
        [one] Una palabra de comentario
       *[other] { $count } palabras de comentario
    }
hasty-reviews = Revisiones enviadas en menos de 30 segundos
repeated-comments = Comentarios repetidos
grade-for-reviewing-is = Nota de las revisiones: { $grade }
reviewing-out-of = Revisiones, sobre { $most }
peers-mean-out-of = Media de los compañeros, sobre { $most }
grade-count-answers-yourself =
    { $count ->
        [one] Califica tú una respuesta
       *[other] Califica tú { $count } respuestas
    }
start-grading = Empezar a calificar
answer-number-of-total = Califica la respuesta { $number } de { $total }
a-few-more-remove-the-largest-errors = Las notas están en tu escala. Unas pocas más eliminarían los mayores errores que quedan.
see-what-more-would-gain = Ver qué se ganaría con más
should-you-grade-more = ¿Conviene calificar más?
what-the-next-answers-are = Cada nuevo grupo tiene las respuestas que más importan: una con revisiones muy dispares, una que puede ser la mejor, una cercana al aprobado, y aquellas cuya nota es más probable que falle.
expected-error-falls =
    { $is_numeric ->
        [true] Ahora una nota suele estar a unos <b>{ $now }</b> puntos de la que tú pondrías. Tras el próximo grupo, deberían ser unos <b>{ $next }</b>.
       *[other] Ahora una nota suele estar a unos <b>{ $now }</b> niveles de la que tú pondrías. Tras el próximo grupo, deberían ser unos <b>{ $next }</b>.
    }
grade-the-next-count =
    { $count ->
        [one] Calificar la siguiente
        [5] Calificar las cinco siguientes
       *[other] Calificar las { $count } siguientes
    }
expected-error-as-you-grade-more = El error típico de una nota baja a medida que calificas más respuestas
further-answers-you-grade = Respuestas más que calificas
typical-error = Error típico
teachers-grade-lacks-a-level = A tu nota le falta el nivel de un criterio que ahora tiene peso. Elige uno y vuelve a guardar la nota.
points-changed-since-the-run = Los puntos o los pesos de la rúbrica han cambiado. Contarán cuando vuelvas a calcular las notas y las publiques para toda la clase.
