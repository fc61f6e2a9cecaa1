import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** A right, recursive answer to BOJ 17090, which needs a larger stack than Java's own. */
public class Escape {
    static String[] arrows;
    static Boolean[][] known;

    static boolean escapes(int row, int column) {
        if (row < 0 || column < 0 || row == arrows.length || column == arrows[0].length()) return true;
        if (known[row][column] == null) {
            known[row][column] = false;
            int way = "URDL".indexOf(arrows[row].charAt(column));
            known[row][column] = escapes(row + (way - 1) % 2, column + (2 - way) % 2);
        }
        return known[row][column];
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        arrows = new String[Integer.parseInt(input.readLine().split(" ")[0])];
        for (int row = 0; row < arrows.length; row++) arrows[row] = input.readLine();
        known = new Boolean[arrows.length][arrows[0].length()];
        int total = 0;
        for (int row = 0; row < arrows.length; row++)
            for (int column = 0; column < arrows[0].length(); column++) total += escapes(row, column) ? 1 : 0;
        System.out.println(total);
    }
}
