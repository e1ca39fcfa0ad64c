### The audit log. Each action follows the name of whoever took it.

owner-added = añadió como responsable
owner-removed = quitó como responsable
appealed = reclamó
changed-grade-on-appeal = cambió la nota tras la reclamación
kept-grade-on-appeal = mantuvo la nota tras la reclamación
let-workshops-override-replace-any-penalty = dejó que la nota anulada en el Taller sustituyera cualquier penalización o ajuste
set-deadline-for-answer = fijó el plazo de entrega
set-deadline-for-reviews = fijó el plazo de revisión
log-excused = eximió
ended-the-excuse = retiró la exención
waived-late-penalty = dispensó de la penalización por retraso
restored-late-penalty = restableció la penalización por retraso
removed-the-adjustment = quitó el ajuste
adjusted-the-grade = ajustó la nota
log-released = publicó
started-new-cohort = empezó una edición nueva
brought-this-cohort-back = recuperó esta edición
chose-to-replace-moodles-entry = decidió sustituir la entrada de Moodle
chose-to-keep-moodles-entry = decidió mantener la entrada de Moodle
ran-grading = calculó las notas
log-graded = calificó
withdrew-teachers-grade = retiró la nota del docente
hid-answer-from-reviewers = ocultó la respuesta a los revisores
let-answer-be-shown = dejó que se mostrara la respuesta
let-one-of-their-reviews-stand = dejó como estaba una de sus revisiones
hid-comment-of-one-of-their-reviews = ocultó el comentario de una de sus revisiones
left-out-one-of-their-reviews = excluyó una de sus revisiones
added-an-example = añadió un ejemplo
removed-an-example = quitó un ejemplo
erased-persons-data = borró los datos de una persona
began-an-audit = empezó una auditoría
log-import-counts = { $students } estudiantes, { $rows } filas excluidas, intento: { $attempt }
imported-responses = importó respuestas
log-marked = corrigió
undid-a-mark = deshizo una corrección
log-mark =
    { $alone ->
        [true] pregunta { $number }: { $level }, solo para esta respuesta
       *[other] pregunta { $number }: { $level }
    }
accepted-audits-figure = aceptó la cifra de la auditoría
log-audit-figure = { $wrong } de { $checked } mal, para { $count } notas
confirmed-grades-from-text = confirmó las notas puestas por el texto
log-for-reviewing = { $grade } por revisar
graded-the-reviewing = calificó las revisiones
saved-the-settings = guardó los ajustes
set-the-team = fijó el equipo
confirmed-workshops-columns-not = confirmó que las columnas del Taller no cuentan
read-that-workshops-override-was-removed = leyó que se quitó la nota anulada en el Taller
read-workshops-override = leyó la nota anulada en el Taller
imported-workshop-backup = importó la copia de seguridad de un Taller
connected-a-workshop = conectó un Taller
chose-to-send-grades-into-workshop = decidió enviar las notas al Taller
chose-send-grades-activitys-column = decidió enviar las notas a la columna de esta actividad
handed-in-for-student = entregó en nombre del estudiante
changed-settings = cambió los ajustes
freed-their-reviews = liberó las respuestas que tenía asignadas
released-grades-to-class = publicó las notas
regraded-the-class = recalificó a la clase
released-with-the-class = publicó, con toda la clase
sent-grades-again = volvió a enviar las notas
disconnected-the-workshop = desconectó el Taller
asked-to-read-the-workshop = pidió leer de nuevo el Taller
log-for-students =
    { $count ->
        [one] para { $count } estudiante
       *[other] para { $count } estudiantes
    }
log-setting-changed = { $name } de { $before } a { $after }
setting-answering-ended = Plazo de respuesta cerrado antes de tiempo
setting-late-answers = Respuestas con retraso
setting-grade-for-reviewing = Nota por revisar
setting-show-model-answers = Mostrar las respuestas modelo
no-team = Sin equipo
decided-on-a-review-of-their-answer = decidió sobre una revisión de su respuesta
