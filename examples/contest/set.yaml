# judge serve example
title: {en: Example contest, zh: 示例比赛}
problems: [circle-area, noip2015-magic, range-sum, guess-number]
contestants: roster.csv # no passwords: the coach makes them, and prints the slips
scoring: ioi            # or oi, or icpc
duration: 2h
freeze: 30min           # before the end
# start: 2027-03-14 09:00 would start it by the clock; without that, the coach presses Start.
