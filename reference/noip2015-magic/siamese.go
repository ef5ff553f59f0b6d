// The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down.
package main

import (
	"bufio"
	"fmt"
	"os"
)

const maxOrder = 39

func main() {
	var n int
	fmt.Scan(&n)

	var square [maxOrder][maxOrder]int
	row, column := 0, n/2
	for number := 1; number <= n*n; number++ {
		square[row][column] = number
		up, right := (row+n-1)%n, (column+1)%n
		if square[up][right] != 0 {
			row++
		} else {
			row, column = up, right
		}
	}

	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for _, line := range square[:n] {
		for _, number := range line[:n-1] {
			fmt.Fprint(out, number, " ")
		}
		fmt.Fprintln(out, line[n-1])
	}
}
