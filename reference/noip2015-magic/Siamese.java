// The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Siamese {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());

        int[][] square = new int[n][n];
        int row = 0, column = n / 2;
        for (int number = 1; number <= n * n; number++) {
            square[row][column] = number;
            int up = Math.floorMod(row - 1, n), right = (column + 1) % n;
            if (square[up][right] != 0) {
                row++;
            } else {
                row = up;
                column = right;
            }
        }

        StringBuilder out = new StringBuilder();
        for (int[] line : square) {
            for (int j = 0; j < n; j++) out.append(line[j]).append(j + 1 < n ? ' ' : '\n');
        }
        System.out.print(out);
    }
}
