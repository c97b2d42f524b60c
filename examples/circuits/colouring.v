// Says whether four countries have a proper colouring, with two bits for each colour.
// Every two of them share a border, except for a and d.
module colouring(input [1:0] a, b, c, d, output proper);
  wire ab = |(a ^ b), ac = |(a ^ c), bc = |(b ^ c), bd = |(b ^ d), cd = |(c ^ d);
  assign proper = ab & ac & bc & bd & cd;
endmodule
