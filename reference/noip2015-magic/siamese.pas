{ The Siamese method: go up and right, wrapping at the edges; if that cell is taken, go down. }
program Siamese;

const
  MaxOrder = 39;

var
  square: array[1..MaxOrder, 1..MaxOrder] of longint;
  n, number, row, column, up, right: longint;

begin
  readln(n);

  row := 1;
  column := (n + 1) div 2;
  for number := 1 to n * n do
  begin
    square[row, column] := number;
    if row = 1 then up := n else up := row - 1;
    if column = n then right := 1 else right := column + 1;
    if square[up, right] <> 0 then
      row := row + 1
    else
    begin
      row := up;
      column := right;
    end;
  end;

  for row := 1 to n do
  begin
    for column := 1 to n - 1 do
      write(square[row, column], ' ');
    writeln(square[row, n]);
  end;
end.
