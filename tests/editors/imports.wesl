import super::features::Cell;

@if(SLOW)
const cell = Cell();
@else
const cell = Cell(1);
