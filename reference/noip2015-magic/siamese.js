// The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down.
const n = Number(require("fs").readFileSync(0, "utf8"));

const square = Array.from({ length: n }, () => new Array(n).fill(0));
let row = 0;
let column = (n - 1) / 2;
for (let number = 1; number <= n * n; number++) {
  square[row][column] = number;
  const up = (row + n - 1) % n;
  const right = (column + 1) % n;
  if (square[up][right] !== 0) {
    row++;
  } else {
    row = up;
    column = right;
  }
}

console.log(square.map((line) => line.join(" ")).join("\n"));
