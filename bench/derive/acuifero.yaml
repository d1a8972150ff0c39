title: El acuífero de Valdemora
language: Spanish
situation: En esta ficción, el acuífero de Valdemora baja un metro cada año. Si no hay acuerdo antes del verano, decidirá un juez.
topics:
  - id: pozos
    question: ¿Qué se hace con los pozos sin licencia?
    options: { cierre: Cierre inmediato, plazo: Cierre gradual en diez años, amnistia: Legalización de todos }
  - id: agua
    question: ¿De dónde sale el agua que falta?
    options: { trasvase: Un trasvase desde el norte, desaladora: Una planta desaladora, ahorro: Un recorte del consumo }
actors:
  - name: Ramiro Escalante
    stance: Presido a los regantes. Quien lleva treinta años sacando agua merece papeles y no multas. Hay ríos en otras provincias que se pierden en el mar, y traerlos sale más barato que cualquier fábrica.
    positions: { pozos: amnistia, agua: trasvase }
  - name: Nuria Belmonte
    stance: Soy bióloga del humedal, que no aguanta ni un verano más de bombeo ilegal. Las grandes obras solo trasladan el daño; hay que aprender a vivir con lo que llueve.
    positions: { pozos: cierre, agua: ahorro }
  - name: Casilda Orduña
    stance: Soy la alcaldesa. Lo ilegal tiene que acabar, pero las familias necesitan tiempo para adaptarse. No quiero depender de otras regiones ni poner restricciones a los hoteles cuando tenemos el Mediterráneo al lado.
    positions: { pozos: plazo, agua: desaladora }
