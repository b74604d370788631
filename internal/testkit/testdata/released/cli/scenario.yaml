format: toolmerge-scenario/1
id: campus
title: Rooms on campus
story: >-
  A campus assistant has two servers, one from the library and one from the
  sports centre. Each offers book_room. The campus is fiction.
servers:
  - key: library
    tools:
      - name: book_room
        description: Book a study room.
        inputSchema: { type: object, properties: { day: { type: string } } }
    results:
      book_room: Your room is booked for {day}.
  - key: sports
    tools:
      - name: book_room
        description: Book a squash court or the dance studio.
        inputSchema: { type: object, properties: { day: { type: string } } }
    results:
      book_room: You have a room on {day}. Bring indoor shoes.
calls:
  - server: library
    tool: book_room
    says: Book me a quiet room to study in
    arguments: { day: Monday }
  - server: sports
    tool: book_room
    says: Book a squash court
    arguments: { day: Friday }
