title: {en: An example class, zh: 示例班级}
problems:
  - noip2015-magic
  - {problem: circle-area, weight: 0.5}
roster: roster.csv
