{ Lets a program from Free Pascal keep its `uses`. It offers nothing, and costs nothing. }
unit Crt;
interface
implementation
end.
