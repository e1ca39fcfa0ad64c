### Grades' reasons and reminders.

## Calendar

answer-due-inline = plazo de entrega
reviews-due-inline = plazo de revisión

## Explanation

your-teacher-wrote-comment = Tu docente escribió: { $comment }
your-grade-is = Tu nota es { $grade }.
graded-from-text = Ninguna persona ha leído tu respuesta. Un modelo la calificó por su texto, comparándola con las respuestas que revisaron tus compañeros. Tu docente vio con qué frecuencia se equivoca ese modelo en esta clase y confirmó sus notas. Si la tuya te parece incorrecta, pide a tu docente que lea tu respuesta.
your-teacher-graded-your-answer = Tu docente calificó tu respuesta.
workshop-gave-marks =
    { $weighted ->
        [true] Las evaluaciones del Taller dieron a tu respuesta { $marks }: una media ponderada de { $mean }.
       *[other] Las evaluaciones del Taller dieron a tu respuesta { $marks }: una media simple de { $mean }.
    }
classmates-gave-marks =
    { $count ->
        [one] Un compañero revisó tu respuesta y le dio { $marks }.
       *[other] { $count } compañeros revisaron tu respuesta y le dieron { $marks }.
    }
your-teacher-then-graded-it = Después la calificó tu docente, y esa es la nota que cuenta.
change-up = sube
change-down = baja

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

reviewing-grade-left-out =
    { $count ->
        [one] Tu docente ha excluido { $count } revisión más de las tuyas, que no cuenta.
       *[other] Tu docente ha excluido { $count } revisiones más de las tuyas, que no cuentan.
    }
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
strongest-and-weakest =
    { $is_fault ->
        [true] Lo mejor de tu respuesta es «{ $best }». El fallo que conviene corregir es «{ $worst }».
       *[other] Lo mejor de tu respuesta es «{ $best }», y donde más puede mejorar es en «{ $worst }».
    }
classmates-reviewed-your-answer =
    { $count ->
        [one] Un compañero revisó tu respuesta.
       *[other] { $count } compañeros revisaron tu respuesta.
    }
points-are-their-average = Cada criterio obtiene la media de los niveles que eligieron.
no-person-read-your-answer = Ninguna persona leyó tu respuesta: un modelo la calificó a partir de su texto.
open-activity-for-reasons = Abre la actividad para ver cómo se calculó tu nota, y las revisiones que haya.
your-teachers-mark = La nota de tu docente
average-of-your-reviews =
    { $count ->
        [one] La nota de quien te revisó
       *[other] La media de las notas de tus revisores
    }
mark-from-text = La nota del modelo
your-grade-rounded = Tu nota, redondeada a { $rounding }
correction-strict-reviewers = { $count ->
    [one] Quien te revisó tendió a puntuar bajo en sus otras revisiones.
   *[other] Quienes te revisaron tendieron a puntuar bajo en sus otras revisiones.
}
correction-generous-reviewers = { $count ->
    [one] Quien te revisó tendió a puntuar alto en sus otras revisiones.
   *[other] Quienes te revisaron tendieron a puntuar alto en sus otras revisiones.
}
correction-low-mark-counts-less = Tus notas más bajas vienen de revisores que coinciden menos con los demás, así que cuentan menos.
correction-high-mark-counts-less = Tus notas más altas vienen de revisores que coinciden menos con los demás, así que cuentan menos.
correction-toward-average =
    { $count ->
        [one] Otro revisor podría haber puntuado de otro modo, así que una nota como la tuya se acerca a la media de la clase.
       *[other] Otros revisores podrían haber puntuado de otro modo, así que una nota como la tuya se acerca a la media de la clase.
    }
correction-like-higher-rated = Tu respuesta tiene mucho en común con otras que recibieron buenas valoraciones.
correction-like-lower-rated = Las respuestas que tienen mucho en común con la tuya recibieron valoraciones más bajas.
correction-class-up = Comparados con todas las revisiones de la clase, los niveles que recibiste apuntan a una nota más alta.
correction-class-down = Comparados con todas las revisiones de la clase, los niveles que recibiste apuntan a una nota más baja.
correction-teacher-higher = Tu docente calificó una muestra de las respuestas, y se vio que los compañeros puntúan demasiado bajo las que son como la tuya.
correction-teacher-lower = Tu docente calificó una muestra de las respuestas, y se vio que los compañeros puntúan demasiado alto las que son como la tuya.
correction-median = En cada aspecto valorado cuenta la puntuación central de tus revisores, y no su media.
correction-model = Un modelo tiene en cuenta lo exigentes que fueron tus revisores y cómo ordenaron las respuestas que leyeron.
your-grade-for-reviewing-is = Tu nota por las revisiones es { $grade }.
reviewing-part = { $points } de { $most } puntos: { $what }
reviewing-part-doing = hiciste { $done } de las { $asked } revisiones que se te pidieron.
reviewing-part-too-alike = las respuestas que leíste eran demasiado parecidas para comparar tus notas con otras, y eso no te resta nada.
reviewing-part-agreeing =
    { $count ->
        [one] por situar la respuesta por encima o por debajo de la media, como sus otros revisores.
       *[other] por distinguir las respuestas mejores de las peores como sus otros revisores. Ser exigente o generoso no resta nada.
    }
reviewing-part-comments =
    { $count ->
        [0] ninguna de tus revisiones tiene comentarios escritos para esa respuesta, con al menos { $words } palabras distintas.
        [one] una de tus revisiones tiene comentarios escritos para esa respuesta, con al menos { $words } palabras distintas.
       *[other] { $count } de tus revisiones tienen comentarios escritos para esa respuesta, con al menos { $words } palabras distintas.
    }
reviewing-part-helpful =
    { $count ->
        [one] { $points } puntos más: a un autor le resultó útil una de tus revisiones.
       *[other] { $points } puntos más: a sus autores les resultaron útiles { $count } de tus revisiones.
    }
