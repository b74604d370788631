# Since bookstore-v1.yaml: /reviews is new, /stock is gone, removeBook is now
# withdrawBook, and listBooks has a new summary.
openapi: 3.1.0
info:
  title: Bookstore
  version: "2.0"
servers:
  - url: https://{region}.bookstore.example/api
    variables:
      region: { default: in }
paths:
  /books:
    get:
      operationId: listBooks
      summary: List the books on sale, newest first.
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
      operationId: withdrawBook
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
  /reviews:
    get:
      operationId: getReviews
      summary: Get the store's own reviews of a book.
      parameters:
        - { name: isbn, in: query, required: true, schema: { $ref: "#/components/schemas/ISBN" } }
      responses:
        200: { description: The reviews }
components:
  schemas:
    ISBN: { type: string, description: The book's ISBN }
    Order:
      type: object
      required: [isbn]
      properties:
        isbn: { $ref: "#/components/schemas/ISBN" }
        copies: { type: integer, minimum: 1 }
