---
submission_55:
  :submitters:
  - :name: 'Sample O''Ann'
    :sid: '0041'
    :email: ann@example.edu
  :created_at: &1 2030-01-31 23:58:07.000000000 Z
  :results:
    output: 'A quote that ends in the first column

'
  :history:
  - :submitters:
    - :name: Sample Earlier Partner
    :created_at: 2030-01-01 00:00:00.000000000 Z
...
submission_56:
  :created_at: 2030-01-31 23:00:00.000000000 -08:00
  :submitters:
  - :sid: 42
    :name: "Sample B\xF6"
  - :name: Sample Cy
    :sid:
    :email: cy@example.edu
submission_57:
  :submitters:
  - :name: Sample Di
    :sid: '44'
