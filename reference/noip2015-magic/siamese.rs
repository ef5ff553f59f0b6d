// The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down.
fn main() {
    let mut input = String::new();
    std::io::stdin().read_line(&mut input).unwrap();
    let n: usize = input.trim().parse().unwrap();

    let mut square = vec![vec![0; n]; n];
    let (mut row, mut column) = (0, n / 2);
    for number in 1..=n * n {
        square[row][column] = number;
        let (up, right) = ((row + n - 1) % n, (column + 1) % n);
        if square[up][right] != 0 {
            row += 1;
        } else {
            row = up;
            column = right;
        }
    }

    for line in &square {
        let words: Vec<String> = line.iter().map(usize::to_string).collect();
        println!("{}", words.join(" "));
    }
}
