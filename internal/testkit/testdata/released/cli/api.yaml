# The API of a fictional bookstore. bookstore-v2.yaml is its next version.
openapi: 3.1.0
info:
  title: Bookstore
  version: "1.0"
servers:
  - url: https://{region}.bookstore.example/api
    variables:
      region: { default: in }
paths:
  /books:
    get:
      operationId: listBooks
      summary: List the books on sale.
      parameters:
        - { name: author, in: query, schema: { type: string } }
      responses:
        200: { description: The books }
  /books/{isbn}:
    parameters:
      - { name: isbn, in: path, required: true, schema: { $ref: "#/components/schemas/ISBN" } }
    get:
      operationId: getBook
      summary: Get a book's details and price.
      responses:
        200: { description: The book }
    delete:
      operationId: removeBook
      summary: Take a book off sale.
      responses:
        204: { description: It is off sale }
  /orders:
    post:
      operationId: placeOrder
      summary: Order a book.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Order" }
      responses:
        201: { description: The order }
  /stock:
    get:
      summary: Count the copies in the warehouse.
      responses:
        200: { description: The counts }
components:
  schemas:
    ISBN: { type: string, description: The book's ISBN }
    Order:
      type: object
      required: [isbn]
      properties:
        isbn: { $ref: "#/components/schemas/ISBN" }
        copies: { type: integer, minimum: 1 }
