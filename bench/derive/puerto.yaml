title: La bahía
language: Spanish
situation: En esta ficción, un pueblo de la costa debe acordar un plan para su bahía antes del verano.
topics:
  - id: cruceros
    question: ¿Cuántos cruceros pueden atracar?
    options: { ninguno: Ningún crucero, uno: Un crucero por semana, todos: Cruceros sin límite }
  - id: lonja
    question: ¿Qué se hace con la vieja lonja?
    options: { hotel: Un hotel de lujo, pescado: Un mercado de pescado renovado, centro: Un centro de estudio del mar }
actors:
  - name: Amparo Llinás
    stance: Soy bióloga. Cada uno de esos barcos arranca praderas que tardan un siglo en crecer, y uno solo ya es demasiado. Necesitamos laboratorios junto al agua.
    positions: { cruceros: ninguno, lonja: centro }
  - name: Eusebio Carrán
    stance: Presido la asociación de empresarios. Cuantos más visitantes, mejor, y no pienso rechazar a nadie. Faltan camas para los clientes que más gastan.
    positions: { cruceros: todos, lonja: hotel }
  - name: Tino Barreiro
    stance: Soy patrón de la cofradía, y no tenemos un sitio digno donde vender lo que sacamos. Algún barco de vez en cuando nos trae compradores, pero a diario no nos dejarían salir a faenar.
    positions: { cruceros: uno, lonja: pescado }
